package dev.rowmill.cli;

import dev.rowmill.format.Avro;
import dev.rowmill.format.Csv;
import dev.rowmill.format.Format;
import dev.rowmill.format.JsonLines;
import dev.rowmill.format.Parquet;
import dev.rowmill.format.PigText;
import dev.rowmill.format.Sql;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how rows are written. */
final class FormatOptions {
  /** The formats, as flags and specs name them. */
  enum Name {
    PIG,
    CSV,
    TSV,
    JSONL,
    PARQUET,
    AVRO,
    SQL
  }

  @Option(
      names = "--format",
      paramLabel = "NAME",
      converter = Converters.FormatName.class,
      completionCandidates = Converters.FormatName.class,
      description =
          "pig (default for colspecs), csv (default for a spec), tsv, jsonl, parquet, avro or sql. The output's extension also sets it.")
  private @Nullable Name name;

  @Option(
      names = "--compression",
      paramLabel = "CODEC",
      converter = Converters.CodecName.class,
      completionCandidates = Converters.CodecName.class,
      description =
          "none, gzip, zstd, or for Parquet and Avro snappy, which is their default. The output's extension also sets it.")
  private @Nullable Codec codec;

  @Option(
      names = {"-s", "-separator", "--separator"},
      paramLabel = "CHAR",
      converter = Converters.Separator.class,
      description = "One character, or \\t, or a code such as \\u0001. Default for pig: Ctrl-A.")
  private @Nullable String separator;

  @Option(
      names = "--header",
      negatable = true,
      description =
          "Start every CSV or TSV file with the columns' names. Default: for a spec. With -i, whether the input has such a line.")
  private @Nullable Boolean header;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "What stands for a null in delimited text. Default: nothing.")
  private @Nullable String nullText;

  /** Flags and the output's name must agree, and win over the spec, if there is one. */
  Format format(String output, @Nullable SpecFile spec, boolean appending) {
    FileName file = FileName.of(output);
    Optional<Name> specsName = fromSpec(spec, "format", Name.values());
    Name chosen =
        agreed("--format", name, file.format(), output)
            .or(() -> specsName)
            .orElse(spec == null ? Name.PIG : Name.CSV);
    boolean isBinary = chosen == Name.PARQUET || chosen == Name.AVRO;
    if (isBinary && file.isWrapped()) {
      throw new BadRequestException(
          Converters.word(chosen)
              + " is compressed inside the file, so its name cannot end as '"
              + output
              + "' does; use --compression");
    }
    // A name such as x.csv promises plain text, where x.parquet says nothing of the codec.
    Codec implied = file.codec() == null && file.isFile() && !isBinary ? Codec.NONE : file.codec();
    Codec compression =
        agreed("--compression", codec, implied, output)
            .or(
                () ->
                    fromSpec(spec, "compression", Codec.values())
                        .filter(
                            own ->
                                isBinary
                                    || own != Codec.SNAPPY
                                    || specsName.orElse(Name.CSV) == chosen))
            .orElse(isBinary ? Codec.SNAPPY : Codec.NONE);
    refuseUnless(
        chosen == Name.CSV || chosen == Name.TSV || appending,
        Boolean.TRUE.equals(header),
        "--header is for --format csv and tsv");
    refuseUnless(
        chosen.compareTo(Name.TSV) <= 0,
        separator != null || nullText != null || appending,
        (appending ? "-i" : separator != null ? "-s" : "--null")
            + " is for delimited text: --format pig, csv or tsv");
    refuseUnless(
        chosen != Name.TSV,
        separator != null && !separator.equals("\t"),
        "TSV has a tab as its separator; use --format csv for another");
    boolean hasHeader = header(spec).orElse(spec != null && !appending);
    String nulls = Objects.requireNonNullElse(nullText, "");
    return switch (chosen) {
      case PIG ->
          new PigText(Objects.requireNonNullElse(separator, PigText.DEFAULT.separator()), nulls)
              .compressed(compression);
      case CSV ->
          new Csv(Objects.requireNonNullElse(separator, ","), nulls, hasHeader)
              .compressed(compression);
      case TSV -> new Csv("\t", nulls, hasHeader).compressed(compression);
      case JSONL -> new JsonLines().compressed(compression);
      case SQL -> new Sql().compressed(compression);
      case PARQUET -> new Parquet(compression);
      case AVRO -> new Avro(compression);
    };
  }

  /** What the flag, or else the spec, says of a header. */
  Optional<Boolean> header(@Nullable SpecFile spec) {
    return Optional.ofNullable(header).or(() -> spec == null ? Optional.empty() : spec.header());
  }

  boolean isScript() {
    return name == Name.SQL;
  }

  private static <T extends Enum<T>> Optional<T> fromSpec(
      @Nullable SpecFile spec, String key, T[] choices) {
    return spec == null
        ? Optional.empty()
        : spec.output(key).map(word -> Converters.choose(choices, word));
  }

  private static <T extends Enum<T>> Optional<T> agreed(
      String flag, @Nullable T given, @Nullable T implied, String output) {
    if (given != null && implied != null && given != implied) {
      throw new BadRequestException(
          flag + " " + Converters.word(given) + " contradicts the name '" + output + "'");
    }
    return Optional.ofNullable(given != null ? given : implied);
  }

  private static void refuseUnless(boolean applies, boolean given, String message) {
    if (given && !applies) {
      throw new BadRequestException(message);
    }
  }
}
