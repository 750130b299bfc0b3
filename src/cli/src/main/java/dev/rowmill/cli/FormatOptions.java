package dev.rowmill.cli;

import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.encode.Container;
import dev.rowmill.internal.language.SpecReader;
import dev.rowmill.internal.message.KafkaAddress;
import dev.rowmill.internal.message.MessageEncoder;
import dev.rowmill.internal.table.TableType;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.internal.write.FormatType;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.View;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how rows are written. */
final class FormatOptions {
  private static final String JSON = "jsonl";

  @Option(
      names = "--format",
      paramLabel = "NAME",
      converter = Converters.FormatName.class,
      completionCandidates = Converters.FormatName.class,
      description =
          "${COMPLETION-CANDIDATES}. Default: pig for colspecs, csv for a spec. The output's extension also sets it.")
  private @Nullable String name;

  @Option(
      names = "--compression",
      paramLabel = "CODEC",
      converter = Converters.CodecName.class,
      completionCandidates = Converters.CodecName.class,
      description =
          "none, gzip, zstd, or for Parquet and Avro snappy, which is their default; for Arrow none or zstd. The output's extension also sets it.")
  private @Nullable Codec codec;

  @Option(
      names = "--compression-level",
      paramLabel = "N",
      description =
          "1 to 9 for gzip (default: 4), and 1 to 19 for zstd (default: 1). Higher is smaller and slower.")
  private @Nullable Integer level;

  @Option(
      names = "--row-group-size",
      paramLabel = "SIZE",
      converter = Converters.Bytes.class,
      description =
          "About the size of Parquet's row groups, such as 64MB. Default: up to a million rows.")
  private @Nullable Long rowGroupBytes;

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

  @Option(names = "--data-only", description = "With --format sql, fill tables that exist.")
  private boolean isDataOnly;

  /** Flags and the output's name must agree, and win over the spec, if there is one. */
  FormatSettings format(String output, @Nullable SpecReader spec, boolean appending, View view) {
    Optional<String> ofSpec =
        view.isDebezium()
            ? Optional.of(JSON)
            : isDataOnly
                ? Optional.of("sql")
                : Optional.ofNullable(spec).flatMap(given -> given.output("format"));
    FormatSettings format =
        KafkaAddress.isAddress(output)
            ? ofRecords(ofSpec)
            : ofFiles(output, spec, ofSpec.orElse(spec == null ? "pig" : "csv"), appending);
    BaseCommand.refuseIf(
        view.isDebezium() && !format.name().equals(JSON),
        "Debezium's envelope is JSON Lines, but the format is " + format.name());
    BaseCommand.refuseIf(isDataOnly && !format.isScript(), "--data-only is for --format sql");
    return isDataOnly ? format.withName(FormatType.SQL_DATA) : format;
  }

  private FormatSettings ofFiles(
      String output, @Nullable SpecReader spec, String specsName, boolean appending) {
    FileName file = FileName.of(output);
    FormatType chosen =
        FormatType.named(
            agreed("--format", name, file.format() == null ? null : file.format().name(), output)
                .orElse(specsName));
    boolean isBinary = chosen.is(FormatType.Trait.BINARY);
    boolean isCsv = chosen.is(FormatType.Trait.CSV);
    if (isBinary && file.isWrapped()) {
      throw new BadRequestException(
          chosen.name()
              + " is compressed inside the file, so its name cannot end as '"
              + output
              + "' does; use --compression");
    }
    // A name such as x.csv promises plain text, where x.parquet says nothing of the codec.
    Codec implied = file.codec() == null && file.isFile() && !isBinary ? Codec.NONE : file.codec();
    Codec compression =
        agreed("--compression", codec, implied, output)
            .or(() ->
                Optional.ofNullable(spec)
                    .flatMap(given -> given.output("compression"))
                    .map(new Converters.CodecName()::parse)
                    .filter(own -> chosen.takes(own) || specsName.equals(chosen.name())))
            .orElse(chosen.defaultCodec());
    BaseCommand.refuseIf(
        Boolean.TRUE.equals(header) && !isCsv && !appending,
        "--header is for --format csv and tsv");
    FormatSettings settings =
        settings(
            chosen,
            level == null
                ? Compression.of(compression)
                : Compression.of(compression).atLevel(level),
            isCsv && header(spec).orElse(spec != null && !appending),
            appending);
    return rowGroupBytes == null ? settings : settings.withRowGroupBytes(rowGroupBytes);
  }

  /** Records are neither compressed nor headed. A spec's format counts only if it has records. */
  private FormatSettings ofRecords(Optional<String> ofSpec) {
    FormatType chosen =
        name != null
            ? FormatType.named(name)
            : ofSpec
                .map(FormatType::named)
                .filter(MessageEncoder::takes)
                .orElse(FormatType.named(JSON));
    BaseCommand.refuseIf(
        !MessageEncoder.takes(chosen),
        "Kafka takes a record for each row, as jsonl, csv or avro, but the format is "
            + chosen.name());
    BaseCommand.refuseIf(
        (codec != null && codec != Codec.NONE) || level != null,
        "Kafka's producer does the compressing; set compression.type in --kafka-config");
    BaseCommand.refuseIf(
        Boolean.TRUE.equals(header) || rowGroupBytes != null,
        (rowGroupBytes != null ? "--row-group-size" : "--header")
            + " is for files, and not for Kafka");
    return settings(chosen, Compression.of(Codec.NONE), false, false);
  }

  private FormatSettings settings(
      FormatType chosen, Compression compression, boolean hasHeader, boolean appending) {
    BaseCommand.refuseIf(
        (separator != null || nullText != null || appending) && !chosen.isDelimited(),
        (appending ? "-i" : separator != null ? "-s" : "--null")
            + " is for delimited text: --format pig, csv or tsv");
    BaseCommand.refuseIf(
        chosen.name().equals("tsv") && separator != null && !separator.equals("\t"),
        "TSV has a tab as its separator; use --format csv for another");
    FormatSettings settings =
        new FormatSettings(
            chosen.name(),
            compression,
            Objects.requireNonNullElse(separator, chosen.separator()),
            Objects.requireNonNullElse(nullText, ""),
            hasHeader);
    // Refuses wrong settings before any input is read.
    Container unused = settings.container();
    return settings;
  }

  /** What the flag, or else the spec, says of a header. */
  Optional<Boolean> header(@Nullable SpecReader spec) {
    return Optional.ofNullable(header).or(() -> spec == null ? Optional.empty() : spec.header());
  }

  boolean isTable() {
    return name != null && TableType.named(name).isPresent();
  }

  boolean isScript() {
    return isDataOnly || (name != null && FormatType.named(name).is(FormatType.Trait.SCRIPT));
  }

  private static <T> Optional<T> agreed(
      String flag, @Nullable T given, @Nullable T implied, String output) {
    if (given != null && implied != null && !given.equals(implied)) {
      throw new BadRequestException(
          flag + " " + Converters.word(given) + " contradicts the name '" + output + "'");
    }
    return Optional.ofNullable(given != null ? given : implied);
  }
}
