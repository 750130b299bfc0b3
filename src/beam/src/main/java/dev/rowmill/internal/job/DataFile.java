package dev.rowmill.internal.job;

import java.io.Serializable;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/**
 * A finished file.
 *
 * @param path from the sink's location
 * @param crc32c eight hexadecimal digits; empty in a stream, which keeps none
 */
public record DataFile(String path, long rows, long bytes, String crc32c) implements Serializable {
  public static DataFile of(String path, byte[] content) {
    CRC32C checksum = new CRC32C();
    checksum.update(content);
    return new DataFile(path, 0, content.length, textOf(checksum));
  }

  public static String textOf(CRC32C checksum) {
    return HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  public DataFile at(String otherPath) {
    return new DataFile(otherPath, rows, bytes, crc32c);
  }
}
