package dev.rowmill.internal.folder;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * The content of {@code _manifest.json}: the plan, and a receipt for each file.
 *
 * @param parts table by table, in row order
 * @param schemas the files that describe a table to its readers
 */
record Manifest(int manifestVersion, Plan plan, List<Receipt> parts, List<Receipt> schemas) {
  static final int VERSION = 1;

  /** Reads a manifest, or refuses one that is damaged, newer or not Rowmill's. */
  static Manifest read(Storage storage, String file) throws IOException {
    JsonNode tree = Json.readTree(storage, file);
    int version = tree.path("manifestVersion").asInt();
    if (version > VERSION) {
      throw new BadRequestException(
          file + " has version " + version + ", from a newer Rowmill; this one reads " + VERSION);
    }
    Manifest manifest = Json.convert(tree, Manifest.class, file);
    // Files are replaced by these names, so none may lead anywhere else.
    if (!manifest.parts.stream().map(Receipt::name).toList().equals(manifest.plan.partNames())
        || !manifest.schemas.stream().allMatch(manifest::isBesideParts)) {
      throw Json.unreadable(file, "it lists other files than its plan has");
    }
    for (int part = 0; part < manifest.parts.size(); part++) {
      if (manifest.parts.get(part).rows() != manifest.plan.division().part(part).rows().count()) {
        throw Json.unreadable(file, "a part has other rows than its plan gives it");
      }
    }
    return manifest;
  }

  Stream<Receipt> files() {
    return Stream.concat(parts.stream(), schemas.stream());
  }

  private boolean isBesideParts(Receipt schema) {
    return schema.name().matches("[^/]+/[._]\\w+")
        && plan.folders().contains(schema.name().substring(0, schema.name().indexOf('/')));
  }
}
