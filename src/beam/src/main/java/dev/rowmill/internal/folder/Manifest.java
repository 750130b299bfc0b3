package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The content of {@code _manifest.json}: the plan, and each file.
 *
 * @param tasks the parts of each, table by table; one, unless the table has partitions
 * @param schemas the files that describe a table to its readers
 * @param text as it is stored, in whichever version
 */
record Manifest(Plan plan, List<List<DataFile>> tasks, List<DataFile> schemas, String text) {
  private static final int VERSION = 2;
  private static final String CHECKSUM = "crc32c";

  static Manifest of(Plan plan, List<List<DataFile>> tasks, List<DataFile> schemas) {
    List<Map<String, Object>> parts = new ArrayList<>();
    boolean hasPartitions = plan.hasPartitions();
    for (int task = 0; task < tasks.size(); task++) {
      for (DataFile file : tasks.get(task)) {
        Map<String, Object> part = treeOf(file);
        if (hasPartitions) {
          part.put("task", task);
        }
        parts.add(part);
      }
    }
    Map<String, Object> tree =
        Json.object(
            "manifestVersion plan parts schemas",
            VERSION,
            plan.tree(),
            parts,
            schemas.stream().map(Manifest::treeOf).toList());
    tree.put(CHECKSUM, checksumOf(tree));
    return new Manifest(plan, tasks, schemas, Json.write(tree, true));
  }

  /** Reads a manifest, or refuses one that is damaged, newer or not Rowmill's. */
  static Manifest read(Storage storage, String file) throws IOException {
    String text = Json.read(storage, file);
    Json json = Json.parse(text, file);
    long version = json.count("manifestVersion");
    if (version > VERSION) {
      throw new BadRequestException(
          file + " has version " + version + ", from a newer Rowmill; this one reads " + VERSION);
    }
    if (!Version1Plan.holds(json.get("plan"))) {
      Map<?, ?> rest = new LinkedHashMap<>((Map<?, ?>) json.value());
      rest.remove(CHECKSUM);
      if (!json.text(CHECKSUM).equals(checksumOf(rest))) {
        throw Json.damaged(
            file,
            "it does not match its checksum, so it was changed after it was written; undo that, or delete the folder");
      }
    }
    Plan plan = Plan.read(json.get("plan"));
    Manifest manifest =
        new Manifest(plan, tasksOf(json, plan), json.list("schemas", Manifest::fileOf), text);
    manifest.checkAgainstPlan(file);
    return manifest;
  }

  /** Table by table, in their order. */
  List<DataFile> parts() {
    return tasks.stream().flatMap(List::stream).toList();
  }

  private static List<List<DataFile>> tasksOf(Json json, Plan plan) {
    if (!plan.hasPartitions()) {
      return json.list("parts", part -> List.of(fileOf(part)));
    }
    Map<Integer, List<DataFile>> byTask =
        json.list("parts", part -> part).stream()
            .collect(
                Collectors.groupingBy(
                    part -> part.smallCount("task"),
                    Collectors.mapping(Manifest::fileOf, Collectors.toList())));
    return IntStream.range(0, plan.layout().parts())
        .mapToObj(task -> byTask.getOrDefault(task, List.of()))
        .toList();
  }

  /** Files are replaced by these names, so none may lead anywhere else. */
  private void checkAgainstPlan(String file) {
    List<String> names = plan.partNames();
    if (tasks.size() != names.size()
        || !schemas.stream().allMatch(this::isBesideParts)
        || !IntStream.range(0, names.size()).allMatch(task -> hasOwnNames(task, names.get(task)))) {
      throw Json.damaged(file, "it lists other files than its plan has");
    }
    boolean mayLeaveOut = plan.mayLeaveOut();
    for (int task = 0; task < tasks.size(); task++) {
      long planned = plan.layout().part(task).rows().count();
      long rows = Totals.of(tasks.get(task)).rows();
      if (plan.tableOf(task).fileRows() == 0
          && (rows > planned || (rows < planned && !mayLeaveOut))) {
        throw Json.damaged(file, "a part has other rows than its plan gives it");
      }
    }
  }

  private boolean hasOwnNames(int task, String partName) {
    List<String> paths = tasks.get(task).stream().map(DataFile::path).toList();
    return plan.partitionDepth(plan.tableOf(task)) == 0
        ? paths.equals(List.of(partName))
        : paths.stream().allMatch(path -> plan.mayName(task, path));
  }

  Stream<DataFile> files() {
    return Stream.concat(parts().stream(), schemas.stream());
  }

  private boolean isBesideParts(DataFile schema) {
    if (plan.format().tableType().isPresent()) {
      return plan.ownMetadata().test(schema.path());
    }
    return schema.path().matches("[^/]+/[._]\\w+")
        && plan.folders().contains(schema.path().substring(0, schema.path().indexOf('/')));
  }

  /** The checksum of the tree without blanks, so that other line ends are no damage. */
  private static String checksumOf(Object tree) {
    return DataFile.of("", Json.write(tree, false).getBytes(UTF_8)).crc32c();
  }

  static Map<String, Object> treeOf(DataFile file) {
    return Json.object(
        "name rows bytes crc32c", file.path(), file.rows(), file.bytes(), file.crc32c());
  }

  static DataFile fileOf(Json file) {
    return new DataFile(
        file.text("name"), file.count("rows"), file.count("bytes"), file.text("crc32c"));
  }
}
