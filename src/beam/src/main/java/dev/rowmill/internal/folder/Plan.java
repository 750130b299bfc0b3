package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.input.Fingerprint;
import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.language.SpecWriter;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.plan.Version;
import dev.rowmill.internal.table.TableType;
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
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  private static final Pattern PART_NAME = Pattern.compile(FolderNames.PART);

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
                                table.smallCount("partsAsked"),
                                table.has("fileRows") ? table.count("fileRows") : 0)))));
  }

  private static FormatSettings format(Json json) {
    FormatSettings format =
        new FormatSettings(
            json.text("name"),
            Compression.of(Codec.valueOf(json.text("compression").toUpperCase(Locale.ROOT))),
            json.text("separator"),
            json.text("null"),
            json.truth("header"),
            json.has("rowGroupBytes") ? json.count("rowGroupBytes") : 0);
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
        withUnlessZero(
            "rowGroupBytes",
            format.rowGroupBytes(),
            Json.object(
                "name compression level separator null header",
                format.name(),
                format.codec().name().toLowerCase(Locale.ROOT),
                format.compression().level(),
                format.separator(),
                format.nullText(),
                format.hasHeader())),
        tableFolders,
        layout.tables().stream()
            .map(table ->
                withUnlessZero(
                    "fileRows",
                    table.fileRows(),
                    Json.object(
                        "name from to shards parts partsAsked",
                        table.name(),
                        table.rows().from(),
                        table.rows().to(),
                        table.counts().shards(),
                        table.counts().parts(),
                        table.partsAsked())))
            .toList());
  }

  private static Map<String, Object> withUnlessZero(
      String key, long value, Map<String, Object> tree) {
    if (value != 0) {
      tree.put(key, value);
    }
    return tree;
  }

  public long seed() {
    return specJson().count("seed");
  }

  /** What the top of the spec has under a key, as text. */
  private String textInSpec(String key) {
    return specJson().has(key) ? Json.write(specJson().get(key).value(), false) : "";
  }

  /**
   * Whether any table of the spec can leave rows out, as a where does, a parent's duplicates, and
   * changes.
   */
  boolean mayLeaveOut() {
    return specJson().get("tables").value() instanceof Map<?, ?> tables
        && tables.values().stream()
            .anyMatch(table ->
                table instanceof Map<?, ?> keys
                    && Stream.of("where", "duplicates", "changes").anyMatch(keys::containsKey));
  }

  /**
   * The paths of all parts from the output folder, in the order of their numbers. Those of a table
   * with partitions only stand for its tasks.
   */
  List<String> partNames() {
    String extension = format.container().extension();
    return layout.tables().stream()
        .flatMap(table ->
            IntStream.range(0, table.counts().parts())
                .mapToObj(index -> folderOf(table) + table.counts().partName(index) + extension))
        .toList();
  }

  /** The start of the paths of a table's files. */
  String folderOf(PartLayout.TableParts table) {
    return tableFolders ? table.name() + "/" : "";
  }

  /** The files of one table, among those of all tasks. */
  List<DataFile> filesOf(int tableIndex, List<List<DataFile>> tasks) {
    return tasks.subList(layout.firstPart(tableIndex), layout.firstPart(tableIndex + 1)).stream()
        .flatMap(List::stream)
        .toList();
  }

  PartLayout.TableParts tableOf(int task) {
    return layout.tables().get(layout.part(task).tableIndex());
  }

  /** The number of columns that a table is partitioned by. */
  int partitionDepth(PartLayout.TableParts table) {
    Json keys = table.fileRows() == 0 ? null : specJson().get("tables").get(table.name());
    return keys != null && keys.has("partition_by")
        ? keys.get("partition_by").as(List.class).size()
        : 0;
  }

  boolean hasPartitions() {
    return layout.tables().stream().anyMatch(table -> partitionDepth(table) > 0);
  }

  /** Whether any file lies deeper than in its table's folder. */
  boolean isNested() {
    return hasPartitions() || format.tableType().isPresent();
  }

  /**
   * Whether a task's file can have that path. Files are replaced by their paths, so none may lead
   * anywhere else.
   */
  boolean mayName(int task, String path) {
    PartLayout.TableParts table = tableOf(task);
    if (!path.startsWith(folderOf(table))) {
      return false;
    }
    List<String> steps = List.of(path.substring(folderOf(table).length()).split("/", -1));
    int depth = partitionDepth(table);
    return steps.size() == depth + 1
        && PART_NAME.matcher(steps.get(depth)).matches()
        && steps.stream().limit(depth).allMatch(step -> step.contains("=") && !step.contains("\\"));
  }

  /** The folder of each table's metadata, in a table format. */
  List<String> metadataFolders() {
    return format.tableType().stream()
        .flatMap(type -> layout.tables().stream().map(table -> folderOf(table) + type.folder()))
        .toList();
  }

  /** Tells whether a path is one that Rowmill gives a file of a table's metadata. */
  Predicate<String> ownMetadata() {
    return metadata(TableType::isOwnFile);
  }

  /** Tells whether a path is in a table's metadata, with a name that passes the test. */
  Predicate<String> metadata(BiPredicate<TableType, String> test) {
    Set<String> folders = Set.copyOf(metadataFolders());
    return path ->
        folders.contains(FolderNames.folderOf(path))
            && test.test(format.tableType().orElseThrow(), FolderNames.nameOf(path));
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
    for (String key : List.of("start", "batch", "as_of", "envelope")) {
      if (!textInSpec(key).equals(asked.textInSpec(key))) {
        return "has another " + key;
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
    for (String key : List.of("partition_by", "order_by", "rate", "duplicates")) {
      if (!textInSpec(own, key).equals(asked.textInSpec(other, key))) {
        return "has another " + key;
      }
    }
    if (!textInSpec(own, "changes").equals(asked.textInSpec(other, "changes"))) {
      return "has other changes";
    }
    if (!own.rows().equals(other.rows())
        || !textInSpec(own, "rows").equals(asked.textInSpec(other, "rows"))) {
      return "has rows "
          + own.rows().from()
          + ":"
          + own.rows().to()
          + " of "
          + (textInSpec(own, "rows").isEmpty() ? "an endless table" : textInSpec(own, "rows"));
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
    Json keys = specJson().get("tables").get(table.name());
    return keys.has(key) ? Json.write(keys.get(key).value(), false) : "";
  }

  private Json specJson() {
    return new Json(spec, FolderNames.MANIFEST);
  }
}
