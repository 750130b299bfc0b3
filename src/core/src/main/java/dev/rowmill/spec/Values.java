package dev.rowmill.spec;

import java.io.Serializable;

/** What a column holds where it is not null. */
public sealed interface Values extends Serializable {
  /** The most bytes that one value can take, before encoding. */
  long maxBytes();

  /** A number or a string. */
  sealed interface Scalar extends Values {
    ScalarType type();
  }

  /** The distribution picks a key for the row, and the domain turns the key into a value. */
  record Keyed(Domain domain, Distribution distribution) implements Scalar {
    @Override
    public ScalarType type() {
      return domain.type();
    }

    @Override
    public long maxBytes() {
      return domain.maxBytes();
    }
  }

  /** New random letters in every cell. */
  record FreshLetters(Bounds length) implements Scalar {
    public FreshLetters {
      BadRequestException.checkRange("the least length", length.min(), 1, length.max());
    }

    @Override
    public ScalarType type() {
      return ScalarType.STRING;
    }

    @Override
    public long maxBytes() {
      return length.max();
    }
  }

  /** A collection, whose elements are independent of each other and never null. */
  sealed interface Nested extends Values {
    Bounds size();

    Values element();

    @Override
    default long maxBytes() {
      return maxBytes(size(), element());
    }

    private static long maxBytes(Bounds size, Values element) {
      // An element also needs its delimiters, or its offset.
      return Math.max(1, size.max()) * (element.maxBytes() + Integer.BYTES);
    }

    private static void checkBytes(Bounds size, Values element) {
      BadRequestException.checkRange(
          "the bytes of the largest possible value",
          maxBytes(size, element),
          1,
          Table.MAX_ROW_BYTES);
    }
  }

  /** A list; a bag, to Pig. */
  record ListOf(Bounds size, Values element) implements Nested {
    public ListOf {
      Nested.checkBytes(size, element);
    }
  }

  /** A map whose keys are "a", "b", "c" and so on, in that order. */
  record LetteredMap(Bounds size, Values element) implements Nested {
    public LetteredMap {
      BadRequestException.checkRange("the greatest size of a lettered map", size.max(), 0, 26);
      Nested.checkBytes(size, element);
    }

    public static char key(int position) {
      return (char) ('a' + position);
    }
  }
}
