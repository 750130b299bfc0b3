package dev.rowmill.internal.input;

import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Opens files, through the codec that their extension names. */
public final class Decompression {
  private static final Map<String, String> CODECS =
      Map.of(
          "gz", "gz", "gzip", "gz", "bz2", "bzip2", "zst", "zstd", "zstd", "zstd", "deflate",
          "deflate");

  private static final Set<String> NOT_TEXT =
      Set.of(
          "zip", "xz", "lz4", "lzo", "snappy", "7z", "tar", "tgz", "parquet", "avro", "orc", "xlsx",
          "xls", "ods");
  private static final int BUFFER_BYTES = 1 << 16;

  private Decompression() {}

  public static boolean isCompressed(String location) {
    return CODECS.containsKey(extension(location));
  }

  /** The extension in lower case; that of what is inside, if the file is compressed. */
  public static String innerExtension(String location) {
    return extension(
        isCompressed(location) ? location.substring(0, location.lastIndexOf('.')) : location);
  }

  static void checkIsText(String location) {
    if (NOT_TEXT.contains(innerExtension(location))) {
      throw new BadRequestException(
          "cannot read "
              + location
              + ": input must be text, plain or compressed as .gz, .bz2, .zst or .deflate");
    }
  }

  /** The content from an offset on. A compressed file is read from its start to get there. */
  public static InputStream open(String location, long offset) throws IOException {
    Storage file = Storage.at(location);
    if (!isCompressed(location)) {
      return file.open("", offset);
    }
    InputStream stored = file.open("", 0);
    try {
      InputStream content =
          new CompressorStreamFactory(true)
              .createCompressorInputStream(
                  CODECS.get(extension(location)), new BufferedInputStream(stored, BUFFER_BYTES));
      content.skipNBytes(offset);
      return content;
    } catch (Exception e) {
      stored.close();
      throw new IOException("it is not compressed as its name says, or is cut short");
    }
  }

  private static String extension(String location) {
    int dot = location.lastIndexOf('.');
    return dot > location.lastIndexOf('/')
        ? location.substring(dot + 1).toLowerCase(Locale.ROOT)
        : "";
  }
}
