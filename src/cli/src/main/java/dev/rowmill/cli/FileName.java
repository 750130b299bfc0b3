package dev.rowmill.cli;

import dev.rowmill.internal.write.FormatType;
import dev.rowmill.spec.Codec;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the extensions of an output's name say about its content.
 *
 * @param isWrapped whether the codec's extension comes last, as in x.csv.gz, and not first, as in
 *     x.gz.parquet
 */
record FileName(
    @Nullable FormatType format, @Nullable Codec codec, boolean isWrapped, boolean isFile) {
  private static final Map<String, Codec> CODECS =
      Map.of(
          "gz",
          Codec.GZIP,
          "gzip",
          Codec.GZIP,
          "zst",
          Codec.ZSTD,
          "zstd",
          Codec.ZSTD,
          "snappy",
          Codec.SNAPPY);
  private static final Set<String> NOT_WRITTEN = Set.of("orc", "bz2", "xz", "lz4", "zip", "xlsx");

  static FileName of(String output) {
    List<String> words =
        List.of(
            output
                .substring(output.lastIndexOf('/') + 1)
                .toLowerCase(Locale.ROOT)
                .split("\\.", -1));
    String last = words.size() > 1 ? words.get(words.size() - 1) : "";
    String before = words.size() > 2 ? words.get(words.size() - 2) : "";
    if (CODECS.containsKey(last)) {
      return new FileName(formatOf(before), CODECS.get(last), true, true);
    }
    FormatType format = formatOf(last);
    BaseCommand.refuseIf(
        format == null && NOT_WRITTEN.contains(last),
        "cannot write '" + output + "' as ." + last + "; --help lists the formats and codecs");
    boolean hasInnerCodec = format != null && format.is(FormatType.Trait.BINARY);
    return new FileName(
        format,
        hasInnerCodec ? CODECS.get(before) : null,
        false,
        format != null || last.equals("txt"));
  }

  /** Whether the name is that of Arrow's file, as opposed to its stream. */
  static boolean isArrowFile(String output) {
    return output.matches("(?is).*\\.(arrow|feather|ipc)");
  }

  private static @Nullable FormatType formatOf(String extension) {
    return FormatType.ALL.stream()
        .filter(type -> type.extensions().contains(extension))
        .findFirst()
        .orElse(null);
  }
}
