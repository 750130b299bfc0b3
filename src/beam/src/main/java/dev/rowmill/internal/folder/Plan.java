package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.input.Fingerprint;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.language.SpecWriter;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.plan.Version;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.RowRange;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that decides the names and bytes of a folder's files, as its manifest stores it. Two plans
 * are the same if their {@link #id}s are.
 *
 * @param generator the version of Rowmill
 * @param spec in the spec language, as a tree of maps and lists
 * @param tableFolders whether each table has a folder of its own; if not, there is only one
 */
public record Plan(
    String generator,
    int valuesVersion,
    int encodingVersion,
    Object spec,
    List<Fingerprint> inputs,
    FormatSettings format,
    boolean tableFolders,
    PartLayout layout)
    implements Serializable {
  /** No hidden name, no path, and nothing that a common file system refuses. */
  private static final Pattern FOLDER_NAME =
      Pattern.compile("[^._/\\\\:\\p{Cntrl}][^/\\\\:\\p{Cntrl}]{0,199}");

  public Plan {
    if (!tableFolders) {
      Checks.range("the number of tables in one folder", layout.tables().size(), 1, 1);
    }
    List<String> folders =
        tableFolders
            ? layout.tables().stream().map(PartLayout.TableParts::name).toList()
            : List.of();
    for (String name : folders) {
      if (!FOLDER_NAME.matcher(name).matches()) {
        throw new BadRequestException(
            "the table '"
                + name
                + "' cannot have a folder: its name starts with _ or ., holds one of /\\:, or is longer than 200 characters");
      }
    }
    if (folders.stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().count()
        < folders.size()) {
      throw new BadRequestException(
          "two tables have names that differ only in case, and not every file system tells such folders apart");
    }
  }

  static Plan of(Job job, PartLayout layout, boolean tableFolders) {
    return new Plan(
        Version.current(),
        ValueChanges.CURRENT,
        ValueChanges.CURRENT_ENCODING,
        SpecWriter.tree(job.spec()),
        TableSlice.inputsOf(job.tables()),
        job.format(),
        tableFolders,
        layout);
  }

  static Plan read(Json stored) {
    return stored.convert(json ->
        Version1Plan.holds(json)
            ? new Version1Plan(json).migrate(json)
            : new Plan(
                json.text("generator"),
                json.smallCount("valuesVersion"),
                json.has("encodingVersion") ? json.smallCount("encodingVersion") : 1,
                json.get("spec").value(),
                json.list(
                    "inputs",
                    file ->
                        new Fingerprint(
                            file.text("location"), file.count("bytes"), file.text("crc32c"))),
                json.get("format").convert(Plan::format),
                json.truth("tableFolders"),
                new PartLayout(
                    json.list(
                        "tables",
                        table ->
                            new PartLayout.TableParts(
                                table.text("name"),
                                new RowRange(table.count("from"), table.count("to")),
                                new PartCounts(
                                    table.smallCount("shards"), table.smallCount("parts")),
                                table.smallCount("partsAsked"))))));
  }

  private static FormatSettings format(Json json) {
    FormatSettings format =
        new FormatSettings(
            json.text("name"),
            Compression.of(Codec.valueOf(json.text("compression").toUpperCase(Locale.ROOT))),
            json.text("separator"),
            json.text("null"),
            json.truth("header"));
    if (!json.has("level")) {
      return Version1Plan.atFirstLevels(format);
    }
    return json.smallCount("level") == 0 ? format : format.withLevel(json.smallCount("level"));
  }

  /** What {@link #read} reads. */
  Map<String, Object> tree() {
    return Json.object(
        "generator valuesVersion encodingVersion spec inputs format tableFolders tables",
        generator,
        valuesVersion,
        encodingVersion,
        spec,
        inputs.stream()
            .map(file ->
                Json.object("location bytes crc32c", file.location(), file.bytes(), file.crc32c()))
            .toList(),
        Json.object(
            "name compression level separator null header",
            format.name(),
            format.codec().name().toLowerCase(Locale.ROOT),
            format.compression().level(),
            format.separator(),
            format.nullText(),
            format.hasHeader()),
        tableFolders,
        layout.tables().stream()
            .map(table ->
                Json.object(
                    "name from to shards parts partsAsked",
                    table.name(),
                    table.rows().from(),
                    table.rows().to(),
                    table.counts().shards(),
                    table.counts().parts(),
                    table.partsAsked()))
            .toList());
  }

  public long seed() {
    return specJson().count("seed");
  }

  /** Whether any table of the spec leaves rows out. */
  boolean hasWhere() {
    return specJson().get("tables").value() instanceof Map<?, ?> tables
        && tables.values().stream()
            .anyMatch(table -> table instanceof Map<?, ?> keys && keys.containsKey("where"));
  }

  /** The paths of all parts from the output folder, in the order of their numbers. */
  List<String> partNames() {
    String extension = format.container().extension();
    return layout.tables().stream()
        .flatMap(table ->
            IntStream.range(0, table.counts().parts())
                .mapToObj(index ->
                    (tableFolders ? table.name() + "/" : "")
                        + table.counts().partName(index)
                        + extension))
        .toList();
  }

  /** The folders of the tables. */
  List<String> folders() {
    return tableFolders
        ? layout.tables().stream().map(PartLayout.TableParts::name).toList()
        : List.of();
  }

  /** A digest: plans with one id give the same files. */
  String id() {
    return UUID.nameUUIDFromBytes(Json.write(tree(), false).getBytes(UTF_8))
        .toString()
        .replace("-", "");
  }

  /** The first thing that this plan has otherwise than the one asked for, in words. */
  String differenceFrom(Plan asked) {

    if (seed() != asked.seed()) {
      return "has seed " + seed() + ", not " + asked.seed();
    }
    Set<Fingerprint> now = new HashSet<>(asked.inputs);
    for (Fingerprint file : inputs) {
      if (!now.contains(file)
          && now.stream().anyMatch(other -> other.location().equals(file.location()))) {
        return "read " + file.location() + ", which has changed since";
      }
    }
    if (!folders().equals(asked.folders())) {
      return "has other tables";
    }
    for (int index = 0; index < layout.tables().size(); index++) {
      String difference =
          differenceFrom(asked, layout.tables().get(index), asked.layout.tables().get(index));
      if (difference != null) {
        return difference + (tableFolders ? " in table " + folders().get(index) : "");
      }
    }
    return format.equals(asked.format)
        ? "has another spec"
        : "has another format, or other options of it";
  }

  private @Nullable String differenceFrom(
      Plan asked, PartLayout.TableParts own, PartLayout.TableParts other) {
    if (!textInSpec(own, "columns").equals(asked.textInSpec(other, "columns"))) {
      return inputs.equals(asked.inputs) ? "has other columns" : "has other input files";
    }
    if (!own.rows().equals(other.rows())
        || !textInSpec(own, "rows").equals(asked.textInSpec(other, "rows"))) {
      return "has rows "
          + own.rows().from()
          + ":"
          + own.rows().to()
          + " of "
          + textInSpec(own, "rows");
    }
    return own.counts().equals(other.counts()) || !format.equals(asked.format)
        ? null
        : "is cut into "
            + own.counts().shards()
            + " shards of "
            + own.counts().parts()
            + " parts in all, not "
            + other.counts().shards()
            + " of "
            + other.counts().parts();
  }

  /** What the spec has under one of a table's keys, as text. */
  private String textInSpec(PartLayout.TableParts table, String key) {
    return Json.write(specJson().get("tables").get(table.name()).get(key).value(), false);
  }

  private Json specJson() {
    return new Json(spec, FolderNames.MANIFEST);
  }
}
