package dev.rowmill.folder;

import dev.rowmill.storage.Storage;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one plan has staged.
 *
 * @param parts for each finished part's name, one whole attempt at it
 * @param manifest there once a commit has started; it names the parts that may have been moved in
 */
record Staging(
    boolean hasPlan, boolean isAfresh, Map<String, Finished> parts, @Nullable Manifest manifest) {
  /** A whole part, and where it lies now. */
  record Finished(Receipt receipt, String file) {}

  static Staging read(Storage storage, String planId) throws IOException {
    String folder = Layout.planFolder(planId);
    Set<String> names = new HashSet<>();
    Map<String, Finished> parts = new HashMap<>();
    Manifest manifest = null;
    for (Storage.Entry entry : storage.list(folder)) {
      String file = folder + "/" + entry.name();
      Receipt receipt = Receipt.ofStagedName(entry.name());
      if (receipt != null && receipt.bytes() == entry.bytes()) {
        parts.put(receipt.name(), new Finished(receipt, file));
      } else if (entry.name().equals(Layout.STAGED_MANIFEST)) {
        manifest = Manifest.read(storage, file);
      }
      names.add(entry.name());
    }
    return new Staging(
        names.contains(Layout.STAGED_PLAN), names.contains(Layout.AFRESH), parts, manifest);
  }
}
