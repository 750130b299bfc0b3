package dev.rowmill.text;

import dev.rowmill.batch.NumberVector;
import dev.rowmill.batch.Vector;
import dev.rowmill.batch.WideVector;
import dev.rowmill.batch.Wording;
import dev.rowmill.batch.Words;
import dev.rowmill.spec.Alphabet;
import org.jspecify.annotations.Nullable;

/**
 * Writes decimals of 128 bits, and those whose fraction is longer than a word, with no exponent.
 */
final class LongDecimalWriter extends CellWriter {
  private static final long LOW_HALF = 0xFFFFFFFFL;

  private final long @Nullable [] high;
  private final long[] low;
  private final int scale;

  /** The digits of one value, with leading zeros, in whole groups. */
  private final int places;

  private final byte[] digits;

  LongDecimalWriter(WideVector vector) {
    this(vector, vector.high(), vector.low(), vector.type().scale(), vector.type().precision());
  }

  LongDecimalWriter(NumberVector vector) {
    this(vector, null, vector.unscaled(), vector.scale(), DigitGroups.mostDigits(vector));
  }

  private LongDecimalWriter(
      Vector vector, long @Nullable [] high, long[] low, int scale, int mostDigits) {
    super(vector);
    this.high = high;
    this.low = low;
    this.scale = scale;
    places = Words.roundUp(Math.max(scale + 1, mostDigits));
    digits = new byte[places + Words.SLACK];
  }

  @Override
  public int maxBytes() {
    return places + 2;
  }

  @Override
  public Wording wording() {
    return Wording.of(Alphabet.DIGITS.and(scale > 0 ? "-." : "-"));
  }

  @Override
  public int write(int index, byte[] out, int at) {
    long sign = (high == null ? low[index] : high[index]) >> 63;
    long lower = (low[index] ^ sign) - sign;
    long upper = high == null ? 0 : (high[index] ^ sign) - (lower == 0 ? sign : 0);
    int point = places - scale;
    int first = point - 1;
    for (int group = places - Long.BYTES; group >= 0; group -= Long.BYTES) {
      // Long division by halves of a word, since Java cannot divide 128 bits.
      long middle = (upper % DigitGroups.GROUP << 32) | (lower >>> 32);
      long last = (middle % DigitGroups.GROUP << 32) | (lower & LOW_HALF);
      upper /= DigitGroups.GROUP;
      lower = ((middle / DigitGroups.GROUP) << 32) | (last / DigitGroups.GROUP);
      long spread = DigitGroups.spread(last % DigitGroups.GROUP);
      Words.put(digits, group, spread | DigitGroups.ASCII_ZEROS);
      first =
          spread == 0 ? first : Math.min(first, group + (Long.numberOfTrailingZeros(spread) >>> 3));
    }
    out[at] = '-';
    at = Words.copy(digits, first, out, at - (int) sign, point - first, point);
    if (scale == 0) {
      return at;
    }
    out[at] = '.';
    return Words.copy(digits, point, out, at + 1, scale, scale);
  }
}
