package dev.rowmill.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Serializable;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/**
 * What tells whether an input file is as it was. It does not depend on how the file was cut into
 * chunks.
 *
 * @param bytes as stored, before any decompression
 * @param crc32c of the lines, after any decompression and byte order mark
 */
public record Fingerprint(String location, long bytes, String crc32c) implements Serializable {
  /** The polynomial of CRC32C, with its bits reversed. */
  private static final int POLYNOMIAL = 0x82F63B78;

  /** {@code header} is the line that the chunks leave out, with a character for each byte. */
  public static Fingerprint of(FileIndex file, String header) {
    CRC32C ofHeader = new CRC32C();
    ofHeader.update(header.getBytes(ISO_8859_1));
    int checksum = (int) ofHeader.getValue();
    // Appending n bytes multiplies the checksum so far by x^(8n), and adds theirs.
    for (FileIndex.Chunk chunk : file.chunks()) {
      int power = 1 << 23;
      for (int bytes = chunk.length(); bytes != 0; bytes >>>= 1, power = multiply(power, power)) {
        checksum = (bytes & 1) == 0 ? checksum : multiply(checksum, power);
      }
      checksum ^= chunk.crc32c();
    }
    return new Fingerprint(
        file.location(), file.storedBytes(), HexFormat.of().toHexDigits(checksum));
  }

  /** The product of two polynomials modulo that of CRC32C; the highest bit stands for x^0. */
  private static int multiply(int a, int b) {
    int product = 0;
    for (; a != 0; a <<= 1, b = (b >>> 1) ^ (-(b & 1) & POLYNOMIAL)) {
      product ^= (a >> 31) & b;
    }
    return product;
  }
}
