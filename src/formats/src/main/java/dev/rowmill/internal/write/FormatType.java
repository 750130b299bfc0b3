package dev.rowmill.internal.write;

import dev.rowmill.internal.arrow.ArrowContainer;
import dev.rowmill.internal.avro.AvroContainer;
import dev.rowmill.internal.delimited.CsvEncoding;
import dev.rowmill.internal.delimited.PigEncoding;
import dev.rowmill.internal.encode.Container;
import dev.rowmill.internal.encode.Encoding;
import dev.rowmill.internal.encode.JsonEncoding;
import dev.rowmill.internal.encode.TextContainer;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.parquet.ParquetContainer;
import dev.rowmill.internal.sql.SqlEncoding;
import dev.rowmill.internal.table.TableType;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * All that Rowmill knows of one word of {@code --format}.
 *
 * @param extensions of an output's name that mean it
 * @param separator the default of delimited text; else empty
 */
public record FormatType(
    String name,
    List<String> extensions,
    Set<Trait> traits,
    String separator,
    Function<FormatSettings, Container> container) {
  /** What sets a format apart from plain text. */
  public enum Trait {
    /** It quotes as CSV does, and can have a header. */
    CSV,
    /** It has its codec inside the file. */
    BINARY,
    /**
     * It has fewer codecs than the other binary formats, and a stream that differs from its file.
     */
    ARROW,
    /** Its files are Parquet, with row groups. */
    PARQUET,
    /** One stream holds any number of tables, and there are no parts. */
    SCRIPT
  }

  /** The format sql for tables that exist. A flag of its own chooses it. */
  public static final String SQL_DATA = "sql --data-only";

  /** The format arrow as a stream. The output chooses it. */
  public static final String ARROW_STREAM = "arrow stream";

  public static final List<FormatType> ALL =
      List.of(
          new FormatType(
              "pig",
              List.of(),
              Set.of(),
              "\u0001",
              s ->
                  new TextContainer(
                      new PigEncoding(s.separator(), s.nullText()), "", s.compression())),
          text(
              "csv",
              Set.of(Trait.CSV),
              ",",
              s -> new CsvEncoding(s.separator(), s.nullText(), s.hasHeader())),
          text(
              "tsv",
              Set.of(Trait.CSV),
              "\t",
              s -> new CsvEncoding(s.separator(), s.nullText(), s.hasHeader())),
          text("jsonl json ndjson", Set.of(), "", s -> new JsonEncoding()),
          parquet("parquet", List.of("parquet"), false),
          parquet(TableType.ICEBERG.word(), List.of(), true),
          parquet(TableType.DELTA.word(), List.of(), false),
          new FormatType(
              "avro",
              List.of("avro"),
              Set.of(Trait.BINARY),
              "",
              s -> new AvroContainer(s.compression())),
          arrow("arrow", List.of("arrow", "arrows", "feather", "ipc"), false),
          arrow(ARROW_STREAM, List.of(), true),
          text("sql", Set.of(Trait.SCRIPT), "", s -> new SqlEncoding(false)),
          new FormatType(
              SQL_DATA,
              List.of(),
              Set.of(Trait.SCRIPT),
              "",
              s -> new TextContainer(new SqlEncoding(true), ".sql", s.compression())));

  public static final List<String> NAMES =
      ALL.stream()
          .map(FormatType::name)
          .filter(name -> !name.equals(SQL_DATA) && !name.equals(ARROW_STREAM))
          .toList();

  public static FormatType named(String name) {
    return ALL.stream()
        .filter(type -> type.name.equals(name))
        .findFirst()
        .orElseThrow(() -> new BadRequestException("there is no format " + Literals.quote(name)));
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public Codec defaultCodec() {
    return takes(Codec.SNAPPY) ? Codec.SNAPPY : Codec.NONE;
  }

  public boolean takes(Codec codec) {
    return is(Trait.ARROW)
        ? ArrowContainer.takes(codec)
        : is(Trait.BINARY) || codec != Codec.SNAPPY;
  }

  /** Whether a reader can take rows before the end has come. */
  public boolean isReadableWhileWritten() {
    return is(Trait.ARROW) ? name.equals(ARROW_STREAM) : !is(Trait.PARQUET) && !is(Trait.SCRIPT);
  }

  public boolean isDelimited() {
    return !separator.isEmpty();
  }

  /** The first of the extensions is the name. */
  private static FormatType text(
      String extensions,
      Set<Trait> traits,
      String separator,
      Function<FormatSettings, Encoding> encoding) {
    List<String> all = List.of(extensions.split(" "));
    return new FormatType(
        all.get(0),
        all,
        traits,
        separator,
        s -> new TextContainer(encoding.apply(s), "." + all.get(0), s.compression()));
  }

  private static FormatType arrow(String name, List<String> extensions, boolean isStream) {
    return new FormatType(
        name,
        extensions,
        Set.of(Trait.BINARY, Trait.ARROW),
        "",
        s -> new ArrowContainer(isStream, s.compression()));
  }

  private static FormatType parquet(String name, List<String> extensions, boolean hasFieldIds) {
    return new FormatType(
        name,
        extensions,
        Set.of(Trait.BINARY, Trait.PARQUET),
        "",
        s -> new ParquetContainer(s.compression(), s.rowGroupBytes(), hasFieldIds));
  }
}
