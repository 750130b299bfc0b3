package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes exact numbers in plain decimal, with all the digits of their scale. Each snippet is a
 * group of up to seven digits. Branches depend on the whole batch and never on a value, so they are
 * always predicted.
 */
final class NumberWriter extends SnippetWriter {
  private static final int GROUP = Snippets.MAX_BYTES;
  private static final long UNITS_DIGIT = 1L << (Byte.SIZE * (GROUP - 1));
  private static final int TABULATED = 10_000;

  /** The text of the integers under {@link #TABULATED}; and the same with nothing for 0. */
  private static final long[] UNITS = tabulate();

  private static final long[] LEADING = withoutZero();

  private static final long MINUS = Snippets.of("-");

  private final Magnitudes magnitudes;

  /** Negative where the numbers are; null if none can be. */
  private final long @Nullable [] signs;

  private final int scale;
  private final int wholeDigits;
  private final long[] zeros;
  private int first;

  NumberWriter(NumberVector vector) {
    this(
        vector,
        vector.min() < 0 ? vector.unscaled() : null,
        vector.scale(),
        Math.max(Digits.count(vector.min()), Digits.count(vector.max())));
  }

  NumberWriter(WideVector vector) {
    this(vector, vector.high(), vector.type().scale(), vector.type().precision());
  }

  private NumberWriter(ScalarVector vector, long @Nullable [] signs, int scale, int digits) {
    super(
        vector,
        (signs == null ? 0 : 1)
            + (Math.max(1, digits - scale) + GROUP - 1) / GROUP
            + (scale == 0 ? 0 : scale / GROUP + 1));
    this.signs = signs;
    this.scale = scale;
    zeros = new long[digits - scale > 4 ? vector.capacity() : 0];
    wholeDigits = Math.max(1, digits - scale);
    magnitudes = new Magnitudes(vector, signs != null);
  }

  @Override
  public int maxBytes() {
    return (signs == null ? 0 : 1) + wholeDigits + (scale > 0 ? 1 + scale : 0);
  }

  @Override
  public TextProfile profile() {
    return TextProfile.of(Alphabet.DIGITS.and((signs == null ? "" : "-") + (scale > 0 ? "." : "")));
  }

  @Override
  int firstInUse() {
    return first;
  }

  @Override
  public void prepare(int count) {
    magnitudes.load(count);
    first = snippets.length;
    if (scale > 0) {
      prepareFraction(count);
    }
    prepareWhole(count);
    if (signs != null) {
      long[] minuses = snippets[--first];
      for (int i = 0; i < count; i++) {
        minuses[i] = (signs[i] >> 63) & MINUS;
      }
    }
  }

  private void prepareFraction(int count) {
    for (int left = scale; left >= 0; left -= GROUP) {
      long[] group = snippets[--first];
      if (left == 0) {
        Arrays.fill(group, 0, count, Snippets.of('.', 1));
      } else {
        magnitudes.takeOff(Math.min(GROUP, left), group, count);
        // A leading zero becomes the point.
        spell(group, group, Math.min(GROUP, left + 1), left < GROUP ? '0' ^ '.' : 0, count);
      }
    }
  }

  /** Spells only as many groups as this batch needs, often fewer than the bounds allow. */
  private void prepareWhole(int count) {
    for (int left = wholeDigits; ; left -= GROUP) {
      boolean isUnits = left == wholeDigits;
      long[] group = snippets[--first];
      long ceiling =
          left <= 4
              ? 0
              : Math.min(magnitudes.ceiling(count), left <= GROUP ? TABULATED : Long.MAX_VALUE);
      if (ceiling < TABULATED) {
        Snippets.lookUp(isUnits ? UNITS : LEADING, magnitudes.rests(), group, count);
        return;
      }
      if (ceiling < Digits.POWERS_OF_TEN[GROUP]) {
        spell(magnitudes.rests(), group, GROUP, 0, count);
        trim(group, zeros, isUnits, count);
        return;
      }
      magnitudes.takeOff(GROUP, group, count);
      spell(group, group, GROUP, 0, count);
      long[] higher = magnitudes.anyLeft(count, snippets[first - 1]);
      if (hasZero(higher, count)) {
        trim(group, higher, isUnits, count);
      }
    }
  }

  private static void spell(long[] values, long[] group, int length, long flippedBits, int count) {
    int skippedBits = Byte.SIZE * (Long.BYTES - length);
    long ascii = Snippets.of(Digits.ASCII_ZEROS ^ flippedBits, length);
    for (int i = 0; i < count; i++) {
      group[i] = (Digits.eight(values[i]) >>> skippedBits) ^ ascii;
    }
  }

  /** Leaves out leading zeros, unless there are higher digits; but never a units digit. */
  private static void trim(long[] group, long[] higher, boolean isUnits, int count) {
    long lastKept = isUnits ? UNITS_DIGIT : 0;
    for (int i = 0; i < count; i++) {
      group[i] = trimmed(group[i], ((higher[i] | -higher[i]) >>> 63) | lastKept);
    }
  }

  /** Seven digits, from the first that is not 0 or has a bit in {@code keep}. */
  private static long trimmed(long group, long keep) {
    long digits = group & 0x0F0F0F0F0F0F0FL;
    long skippedBits = Long.numberOfTrailingZeros((group & 0x0F0F0F0F0F0F0F0FL) | keep) & ~7;
    return ((digits >>> skippedBits) | Snippets.of(Digits.ASCII_ZEROS, GROUP))
        - (skippedBits << 53);
  }

  private static boolean hasZero(long[] values, int count) {
    long signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= values[i] - 1;
    }
    return signs < 0;
  }

  private static long[] tabulate() {
    long[] table = new long[TABULATED];
    for (int value = 0; value < TABULATED; value++) {
      table[value] = trimmed(Digits.four(value) << 24, UNITS_DIGIT);
    }
    return table;
  }

  private static long[] withoutZero() {
    long[] table = UNITS.clone();
    table[0] = 0;
    return table;
  }
}
