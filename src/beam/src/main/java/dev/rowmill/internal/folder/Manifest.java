package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The content of {@code _manifest.json}: the plan, and each file.
 *
 * @param parts table by table, in row order
 * @param schemas the files that describe a table to its readers
 * @param text as it is stored, in whichever version
 */
record Manifest(Plan plan, List<DataFile> parts, List<DataFile> schemas, String text) {
  private static final int VERSION = 2;
  private static final String CHECKSUM = "crc32c";

  static Manifest of(Plan plan, List<DataFile> parts, List<DataFile> schemas) {
    Map<String, Object> tree =
        Json.object(
            "manifestVersion plan parts schemas",
            VERSION,
            plan.tree(),
            trees(parts),
            trees(schemas));
    tree.put(CHECKSUM, checksumOf(tree));
    return new Manifest(plan, parts, schemas, Json.write(tree, true));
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
    Manifest manifest =
        new Manifest(
            Plan.read(json.get("plan")),
            json.list("parts", Manifest::fileOf),
            json.list("schemas", Manifest::fileOf),
            text);
    // Files are replaced by these names, so none may lead anywhere else.
    if (!manifest.parts.stream().map(DataFile::path).toList().equals(manifest.plan.partNames())
        || !manifest.schemas.stream().allMatch(manifest::isBesideParts)) {
      throw Json.damaged(file, "it lists other files than its plan has");
    }
    boolean mayLeaveOut = manifest.plan.hasWhere();
    for (int part = 0; part < manifest.parts.size(); part++) {
      long planned = manifest.plan.layout().part(part).rows().count();
      long rows = manifest.parts.get(part).rows();
      if (rows > planned || (rows < planned && !mayLeaveOut)) {
        throw Json.damaged(file, "a part has other rows than its plan gives it");
      }
    }
    return manifest;
  }

  Stream<DataFile> files() {
    return Stream.concat(parts.stream(), schemas.stream());
  }

  private boolean isBesideParts(DataFile schema) {
    return schema.path().matches("[^/]+/[._]\\w+")
        && plan.folders().contains(schema.path().substring(0, schema.path().indexOf('/')));
  }

  /** The checksum of the tree without blanks, so that other line ends are no damage. */
  private static String checksumOf(Object tree) {
    return DataFile.of("", Json.write(tree, false).getBytes(UTF_8)).crc32c();
  }

  private static List<Map<String, Object>> trees(List<DataFile> files) {
    return files.stream()
        .map(file ->
            Json.object(
                "name rows bytes crc32c", file.path(), file.rows(), file.bytes(), file.crc32c()))
        .toList();
  }

  private static DataFile fileOf(Json file) {
    return new DataFile(
        file.text("name"), file.count("rows"), file.count("bytes"), file.text("crc32c"));
  }
}
