package dev.rowmill.text;

import dev.rowmill.batch.NumberVector;
import dev.rowmill.batch.Wording;
import dev.rowmill.batch.Words;
import dev.rowmill.spec.Alphabet;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;

/**
 * Writes dates as 2024-12-31, and timestamps as 2024-12-31T23:59:59Z with their type's fraction.
 */
final class TimeWriter extends CellWriter {
  private static final int DATE_BYTES = 10;
  private static final long MICROS_PER_DAY = ScalarType.SECONDS_PER_DAY * 1_000_000;

  /** From the first of March in the year 0, when a cycle of 400 years starts, to 1970. */
  private static final long DAYS_TO_EPOCH = 719_468;

  private final long[] values;
  private final boolean isDate;
  private final int fractionDigits;

  TimeWriter(NumberVector vector) {
    super(vector);
    values = vector.unscaled();
    isDate = vector.type().kind() == Kind.DATE;
    fractionDigits = vector.type().scale();
  }

  @Override
  public int maxBytes() {
    return isDate
        ? DATE_BYTES
        : DATE_BYTES + "T23:59:59Z".length() + (fractionDigits == 0 ? 0 : 1 + fractionDigits);
  }

  @Override
  public Wording wording() {
    return Wording.of(Alphabet.DIGITS.and(isDate ? "-" : fractionDigits == 0 ? "-T:Z" : "-T:.Z"));
  }

  @Override
  public int write(int index, byte[] out, int at) {
    if (isDate) {
      return writeDate(values[index] + DAYS_TO_EPOCH, out, at);
    }
    long micros = values[index] + DAYS_TO_EPOCH * MICROS_PER_DAY;
    long seconds = micros / 1_000_000;
    long days = seconds / ScalarType.SECONDS_PER_DAY;
    long ofDay = seconds - days * ScalarType.SECONDS_PER_DAY;
    long minutes = (ofDay * 139_811) >>> 23; // ofDay / 60
    long hours = (minutes * 1093) >>> 16; // minutes / 60
    long clock =
        DigitGroups.spread(ofDay + 40 * minutes + 4000 * hours)
            | DigitGroups.ASCII_ZEROS; // 00hhmmss
    at = writeDate(days, out, at);
    out[at] = 'T';
    Words.put(
        out,
        at + 1,
        (clock >>> 16 & 0xFFFF)
            | (long) ':' << 16
            | (clock >>> 32 & 0xFFFF) << 24
            | (long) ':' << 40
            | (clock >>> 48) << 48);
    at += 9;
    if (fractionDigits > 0) {
      Words.put(
          out,
          at,
          (DigitGroups.spread(micros - seconds * 1_000_000) | DigitGroups.ASCII_ZEROS) >>> 16 << 8
              | '.');
      at += 1 + fractionDigits;
    }
    out[at] = 'Z';
    return at + 1;
  }

  @Override
  public void appendFields(int rows, long terminator, byte[] out, int[] lineEnds) {
    byte[] present = cells().present();
    for (int i = 0; i < rows; i++) {
      lineEnds[i] = endField(present[i], lineEnds[i], write(i, out, lineEnds[i]), terminator, out);
    }
  }

  /**
   * Years start in March here, so that the leap day comes last (Neri and Schneider, "Euclidean
   * affine functions and their application to calendar algorithms", 2022).
   */
  private static int writeDate(long days, byte[] out, int at) {
    long quarters = 4 * days + 3;
    long century = quarters / 146_097;
    long ofCentury = (quarters - century * 146_097) | 3;
    long year = (ofCentury * 2_939_745) >>> 32; // ofCentury / 1461
    long dayOfYear = (ofCentury - year * 1461) >>> 2;
    long month = (2141 * dayOfYear + 197_913) >>> 16;
    long day = dayOfYear - ((979 * month - 2919) >>> 5) + 1;
    // January and February are months 13 and 14 of the year before.
    long nextYear = (12 - month) >>> 63;
    long digits =
        DigitGroups.spread(
                (100 * century + year + nextYear) * 10_000 + (month - 12 * nextYear) * 100 + day)
            | DigitGroups.ASCII_ZEROS;
    Words.put(
        out,
        at,
        (digits & 0xFFFFFFFFL)
            | (long) '-' << 32
            | (digits >>> 32 & 0xFFFF) << 40
            | (long) '-' << 56);
    Words.putShort(out, at + 8, (short) (digits >>> 48));
    return at + DATE_BYTES;
  }
}
