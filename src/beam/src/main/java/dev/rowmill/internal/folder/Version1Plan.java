package dev.rowmill.internal.folder;

import dev.rowmill.format.Avro;
import dev.rowmill.format.Compressed;
import dev.rowmill.format.Csv;
import dev.rowmill.format.Format;
import dev.rowmill.format.JsonLines;
import dev.rowmill.format.Parquet;
import dev.rowmill.format.PigText;
import dev.rowmill.format.Text;
import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.input.FileIndex;
import dev.rowmill.internal.input.Fingerprint;
import dev.rowmill.internal.input.InputRows;
import dev.rowmill.internal.language.SpecWriter;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Migrates the plan of a manifest 1, which has the records of the first release under their class
 * names, and the indexes of its files.
 */
final class Version1Plan {
  private final Set<Fingerprint> inputs = new LinkedHashSet<>();
  private final FormatSettings format;

  Version1Plan(Json plan) {
    format = atFirstLevels(FormatSettings.of(format(plan.get("format"))));
  }

  /** A plan that names no compression level has that of the first release. */
  static FormatSettings atFirstLevels(FormatSettings format) {
    return switch (format.codec()) {
      case GZIP -> format.withLevel(6);
      case ZSTD -> format.withLevel(format.name().equals("parquet") ? 1 : 3);
      case NONE, SNAPPY -> format;
    };
  }

  static boolean holds(Json plan) {
    return plan.has("division");
  }

  Plan migrate(Json plan) {
    Json stored = plan.get("division").get("spec");
    Spec spec = new Spec(stored.count("seed"), stored.list("tables", this::table));
    List<PartLayout.TableParts> tables =
        plan.get("division")
            .list(
                "shares",
                share ->
                    new PartLayout.TableParts(
                        spec.table(share.text("table")).name(),
                        new RowRange(
                            share.get("rows").count("from"), share.get("rows").count("to")),
                        new PartCounts(
                            share.get("cut").smallCount("shards"),
                            share.get("cut").smallCount("parts")),
                        share.smallCount("partsAsked")));
    String generator = plan.text("generator");
    return new Plan(
        generator.replace("+values.2", ""),
        generator.endsWith("+values.2") ? 2 : 1,
        /* encodingVersion= */ 1,
        SpecWriter.tree(spec),
        List.copyOf(inputs),
        format,
        plan.truth("tableFolders"),
        new PartLayout(tables));
  }

  private Table table(Json json) {
    Json growth = json.get("growth");
    return new Table(
        json.text("name"),
        json.count("rows"),
        json.list("columns", this::column),
        switch (growth.text("kind")) {
          case "PerParent" ->
              new Growth.PerParent(
                  growth.text("parent"), growth.smallCount("min"), growth.smallCount("max"));
          case "Fixed" -> new Growth.Fixed();
          default -> new Growth.Scaled();
        },
        json.list("unique", name -> name.as(String.class)));
  }

  private Column column(Json json) {
    return new Column(
        json.text("name").isEmpty() ? InputRows.COLUMN : json.text("name"),
        values(json.get("values")),
        json.number("nullRate").doubleValue(),
        json.truth("hidden"));
  }

  private Values values(Json json) {
    return switch (json.text("kind")) {
      case "Keyed" -> keyed(json.get("domain"), distribution(json.get("distribution")));
      case "Reference" ->
          new Values.Reference(
              json.text("table"),
              json.text("column"),
              distribution(json.get("distribution")),
              json.number("orphans").doubleValue(),
              json.number("unused").doubleValue());
      case "Fresh" -> new Values.Fresh(type(json), bounds(json.get("length")));
      case "Template" -> new Values.Template(json.text("text"));
      case "After" ->
          new Values.After(
              json.text("column"),
              json.number("min"),
              json.number("max"),
              json.number("step"),
              json.truth("isDuration"),
              distribution(json.get("distribution")));
      case "Expression" -> new Values.Expression(json.text("sql"));
      case "Position" -> new Values.Position();
      case "InputLines" ->
          new Values.Lines(json.list("files", file -> input(file, "")), "", false, false);
      case "InputRecords" ->
          new Values.Lines(
              json.list("files", file -> input(file, json.text("header"))),
              format.separator(),
              json.get("syntax").truth("skipsBlankLines"),
              !json.text("header").isEmpty());
      case "ListOf" -> new Values.ListOf(bounds(json.get("size")), column(json.get("element")));
      case "LetteredMap" ->
          new Values.LetteredMap(bounds(json.get("size")), column(json.get("element")));
      case "MapOf" ->
          new Values.MapOf(
              bounds(json.get("size")), column(json.get("key")), column(json.get("element")));
      default -> new Values.Struct(json.list("fields", this::column));
    };
  }

  private Values keyed(Json domain, Distribution how) {
    if (!domain.text("kind").equals("Loaded")) {
      return new Values.Keyed(domain(domain), how);
    }
    String location = input(domain.get("file"), "");
    Json layout = domain.get("layout");
    return layout.text("kind").equals("KeyAndValue")
        ? new Values.MappingFile(type(domain), location, domain.get("census").count("count"), how)
        : new Values.File(
            type(domain), location, layout.has("name") ? layout.text("name") : null, how);
  }

  private static Domain domain(Json json) {
    return switch (json.text("kind")) {
      case "Range" ->
          new Domain.Range(
              type(json),
              json.number("min"),
              json.number("max"),
              json.number("step"),
              json.count("cardinality"));
      case "Logarithmic" ->
          new Domain.Logarithmic(
              type(json), json.number("min"), json.number("max"), json.number("step"));
      case "Reals" -> new Domain.Reals(type(json), json.count("cardinality"));
      case "Strings" ->
          new Domain.Strings(type(json), bounds(json.get("length")), json.count("cardinality"));
      case "Patterned" -> new Domain.Patterned(json.text("pattern"), json.count("cardinality"));
      case "Uuids" -> new Domain.Uuids(json.count("cardinality"));
      case "Listed" ->
          new Domain.Listed(type(json), json.list("values", value -> value.as(String.class)));
      case "Faked" ->
          new Domain.Faked(json.text("method"), json.text("locale"), json.count("cardinality"));
      default -> new Domain.Numbered(domain(json.get("texts")), json.count("cardinality"));
    };
  }

  private static Distribution distribution(Json json) {
    return switch (json.text("kind")) {
      case "Shuffled" -> new Distribution.Shuffled(drawn(json.get("drawn")));
      case "Sorted" -> new Distribution.Sorted(drawn(json.get("drawn")));
      case "Clustered" -> new Distribution.Clustered(drawn(json.get("drawn")));
      case "Covering" -> new Distribution.Covering(distribution(json.get("rest")));
      case "Unique" -> new Distribution.Unique();
      case "Sequence" -> new Distribution.Sequence();
      case "OpenSequence" -> new Distribution.OpenSequence();
      case "Follows" -> new Distribution.Follows(json.text("column"));
      default -> drawn(json);
    };
  }

  private static Distribution.Drawn drawn(Json json) {
    return switch (json.text("kind")) {
      case "Free" -> new Distribution.Free();
      case "Weighted" ->
          new Distribution.Weighted(
              json.list("weights", weight -> weight.as(Number.class).doubleValue()));
      case "WeightedByFile" ->
          new Distribution.WeightedByFile(json.get("weights").get("layout").text("name"));
      default -> {
        // The other records have the names and parameters of the spec language.
        DistributionType<?> type =
            DistributionType.named(json.text("kind").toLowerCase(Locale.ROOT))
                .orElseThrow(() -> Json.damaged(json.file(), "it has an unknown distribution"));
        yield type.reader()
            .apply(
                type.hasOrigin() ? json.number("origin") : BigDecimal.ZERO,
                type.parameters().stream().map(parameter -> json.number(parameter.key())).toList());
      }
    };
  }

  private static Format format(Json json) {
    return switch (json.text("kind")) {
      case "PigText" -> new PigText(json.text("separator"), json.text("nullText"));
      case "Csv" -> new Csv(json.text("separator"), json.text("nullText"), json.truth("hasHeader"));
      case "JsonLines" -> new JsonLines();
      case "Parquet" -> new Parquet(Codec.valueOf(json.text("codec")));
      case "Avro" -> new Avro(Codec.valueOf(json.text("codec")));
      default ->
          new Compressed(
              new Json(format(json.get("text")), json.file()).as(Text.class),
              Codec.valueOf(json.text("codec")));
    };
  }

  /**
   * Notes a file's fingerprint, and returns its location. A chunk is its offset, length, first line
   * and checksum.
   */
  private String input(Json file, String header) {
    List<FileIndex.Chunk> chunks =
        file.list(
            "chunks",
            chunk -> {
              List<Integer> numbers = chunk.items(number -> number.as(Number.class).intValue());
              return new FileIndex.Chunk(0, numbers.get(1), 0, numbers.get(3));
            });
    inputs.add(
        Fingerprint.of(
            new FileIndex(file.text("location"), file.count("storedBytes"), 0, 0, chunks), header));
    return file.text("location");
  }

  private static ScalarType type(Json owner) {
    Json type = owner.get("type");
    return new ScalarType(
        Kind.valueOf(type.text("kind")), type.smallCount("precision"), type.smallCount("scale"));
  }

  private static Bounds bounds(Json json) {
    return new Bounds(json.smallCount("min"), json.smallCount("max"));
  }
}
