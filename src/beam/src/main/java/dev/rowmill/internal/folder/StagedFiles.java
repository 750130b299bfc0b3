package dev.rowmill.internal.folder;

import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What one plan has staged.
 *
 * @param parts for each finished part's number, one whole attempt at it
 * @param manifest there once a commit has started; it names the parts that may have been moved in
 */
record StagedFiles(
    boolean hasPlan, boolean isAfresh, Map<Integer, Finished> parts, @Nullable Manifest manifest) {
  private static final Pattern STAGED_NAME =
      Pattern.compile(
          "part-(\\d{1,7})\\.(\\d{1,18})\\.(\\d{1,18})\\.(\\p{XDigit}{8})\\.\\p{XDigit}+");

  /** A whole part, and where it lies now. */
  record Finished(DataFile data, String file) {}

  /**
   * A staged part carries its rows, bytes and checksum in its name: one rename gives both, one
   * listing reads all.
   */
  static String nameOf(int part, DataFile data, String attempt) {
    return String.join(
        ".",
        "part-" + "0".repeat(Math.max(0, 5 - Integer.toString(part).length())) + part,
        Long.toString(data.rows()),
        Long.toString(data.bytes()),
        data.crc32c(),
        attempt);
  }

  static StagedFiles read(Storage storage, String planId) throws IOException {
    String folder = FolderNames.planFolder(planId);
    Set<String> names = new HashSet<>();
    Map<Integer, Finished> parts = new HashMap<>();
    Manifest manifest = null;
    for (Storage.Entry entry : storage.list(folder)) {
      String file = folder + "/" + entry.name();
      Matcher fields = STAGED_NAME.matcher(entry.name());
      if (fields.matches() && Long.parseLong(fields.group(3)) == entry.bytes()) {
        parts.put(
            Integer.valueOf(fields.group(1)),
            new Finished(
                new DataFile(file, Long.parseLong(fields.group(2)), entry.bytes(), fields.group(4)),
                file));
      } else if (entry.name().equals(FolderNames.STAGED_MANIFEST)) {
        manifest = Manifest.read(storage, file);
      }
      names.add(entry.name());
    }
    return new StagedFiles(
        names.contains(FolderNames.STAGED_PLAN),
        names.contains(FolderNames.AFRESH),
        parts,
        manifest);
  }
}
