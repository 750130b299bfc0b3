package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Words;

/** Writes bytes as pairs of lower-case hexadecimal digits. */
final class HexWriter extends CellWriter {
  static final Alphabet DIGITS = Alphabet.DIGITS.and("abcdef");

  private final TextVector vector;

  HexWriter(TextVector vector) {
    super(vector);
    this.vector = vector;
  }

  /** The eight digits of 32 bits, the most significant in the lowest byte. */
  static long digits(int bits) {
    long nibbles = bits & 0xFFFFFFFFL;
    nibbles = (nibbles | nibbles << 16) & 0x0000FFFF0000FFFFL;
    nibbles = (nibbles | nibbles << 8) & 0x00FF00FF00FF00FFL;
    nibbles = Long.reverseBytes((nibbles | nibbles << 4) & 0x0F0F0F0F0F0F0F0FL);
    long isLetter = (nibbles + 0x0606060606060606L) >>> 4 & 0x0101010101010101L;
    return nibbles + Digits.ASCII_ZEROS + isLetter * ('a' - '9' - 1);
  }

  @Override
  public int maxBytes() {
    return 2 * vector.maxLength();
  }

  @Override
  public TextProfile profile() {
    return TextProfile.of(DIGITS.withEmpty(vector.profile().alphabet().empty()));
  }

  @Override
  public int write(int index, byte[] out, int at) {
    int length = vector.lengths()[index];
    for (int i = 0; i < length; i += Integer.BYTES) {
      Words.put(
          out,
          at + 2 * i,
          digits(Integer.reverseBytes(Words.getInt(vector.bytes(), vector.start(index) + i))));
    }
    return at + 2 * length;
  }
}
