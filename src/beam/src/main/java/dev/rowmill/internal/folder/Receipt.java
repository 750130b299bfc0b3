package dev.rowmill.internal.folder;

import java.util.HexFormat;
import java.util.zip.CRC32C;

/**
 * What a finished file holds.
 *
 * @param name its path from the output folder
 * @param crc32c eight hexadecimal digits
 */
record Receipt(String name, long rows, long bytes, String crc32c) {
  static Receipt of(String name, long rows, long bytes, CRC32C checksum) {
    return new Receipt(name, rows, bytes, textOf(checksum));
  }

  static String textOf(CRC32C checksum) {
    return HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  static Receipt of(String name, byte[] content) {
    CRC32C checksum = new CRC32C();
    checksum.update(content);
    return of(name, 0, content.length, checksum);
  }

  Receipt named(String otherName) {
    return new Receipt(otherName, rows, bytes, crc32c);
  }
}
