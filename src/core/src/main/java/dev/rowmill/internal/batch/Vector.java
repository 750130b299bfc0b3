package dev.rowmill.internal.batch;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one column in a batch. Its arrays are shared with the caller, and reused. A vector
 * with no cells is a <em>shape</em>: it tells a column's type, layout, bounds, alphabet and
 * nullability.
 */
public abstract sealed class Vector implements Cloneable
    permits ScalarVector, ListVector, StructVector, DictionaryVector {
  private byte[] present;
  private boolean nullable;

  Vector(int capacity) {
    present = allPresent(capacity);
  }

  public static byte[] allPresent(int capacity) {
    byte[] present = new byte[capacity];
    Arrays.fill(present, (byte) -1);
    return present;
  }

  /**
   * For each cell, 0 if it is null and -1 if not: a mask, so that readers need no branch. A null
   * cell still holds some valid value.
   */
  public final byte[] present() {
    return present;
  }

  /** Whether any cell of any batch can be null. */
  public final boolean isNullable() {
    return nullable;
  }

  /** A view of this vector's values under another mask. */
  public final Vector withNulls(byte[] mask) {
    Vector view = view();
    view.present = mask;
    view.nullable = true;
    return view;
  }

  /** A vector that shares this one's arrays. */
  final Vector view() {
    try {
      return (Vector) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  public final int capacity() {
    return present.length;
  }

  /** The most bytes that one cell can take, before encoding. */
  public abstract long maxBytes();

  /**
   * The cell as a Boolean, Integer, Long, Float, Double, BigDecimal, LocalDate, Instant,
   * LocalDateTime, LocalTime, String, byte[], UUID, List or Map; a struct is a map from the names
   * of its fields. Allocates.
   */
  public final @Nullable Object get(int index) {
    return present[index] == 0 ? null : value(index);
  }

  abstract Object value(int index);
}
