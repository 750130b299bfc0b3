package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.batch.Words;

/** Writes uuids as 8-4-4-4-12 lower-case digits. */
final class UuidWriter extends CellWriter {
  private static final int BYTES = 36;

  private final WideVector vector;

  UuidWriter(WideVector vector) {
    super(vector);
    this.vector = vector;
  }

  @Override
  public int maxBytes() {
    return BYTES;
  }

  @Override
  public TextProfile profile() {
    return TextProfile.of(HexWriter.DIGITS.and("-"));
  }

  @Override
  public int write(int index, byte[] out, int at) {
    long high = vector.high()[index];
    long low = vector.low()[index];
    Words.put(out, at, HexWriter.digits((int) (high >>> 32)));
    writeTwoGroups((int) high, out, at + 8);
    writeTwoGroups((int) (low >>> 32), out, at + 18);
    Words.put(out, at + 28, HexWriter.digits((int) low));
    return at + BYTES;
  }

  private static void writeTwoGroups(int bits, byte[] out, int at) {
    long digits = HexWriter.digits(bits);
    Words.put(out, at, digits << 8 | '-');
    Words.put(out, at + 5, digits >>> 32 << 8 | '-');
  }
}
