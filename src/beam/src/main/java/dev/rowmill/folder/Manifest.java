package dev.rowmill.folder;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.storage.Storage;
import java.io.IOException;
import java.util.List;

/** The content of {@code _manifest.json}: the plan, and a receipt for each part in row order. */
record Manifest(int manifestVersion, Plan plan, List<Receipt> parts) {
  static final int VERSION = 1;

  /** Reads a manifest, or refuses one that is damaged, newer or not Rowmill's. */
  static Manifest read(Storage storage, String file) throws IOException {
    JsonNode tree = Json.readTree(storage, file);
    int version = tree.path("manifestVersion").asInt();
    if (version > VERSION) {
      throw new BadRequestException(
          file + " has version " + version + ", from a newer Rowmill; this one reads " + VERSION);
    }
    return Json.convert(tree, Manifest.class, file);
  }
}
