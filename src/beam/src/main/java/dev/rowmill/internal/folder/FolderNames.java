package dev.rowmill.internal.folder;

import java.util.Collection;
import java.util.HexFormat;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The names in an output folder.
 *
 * <pre>
 * part-00000 ... or TABLE/part-00000 ...  _manifest.json  _SUCCESS
 * COLUMN=VALUE/part-00000 ...  in a table with partitions
 * _temporary/lock           on an object store, the run that started last
 * _temporary/plan-PLAN/     the plan, its finished parts, and its manifest once a commit starts
 * _temporary/run-PLAN-RUN/  one run's claim, its unfinished files, and the files that it replaces
 * </pre>
 */
final class FolderNames {
  static final String SUCCESS = "_SUCCESS";
  static final String MANIFEST = "_manifest.json";
  static final String TEMPORARY = "_temporary";
  static final String LOCK = TEMPORARY + "/lock";
  static final String STAGED_PLAN = "plan.json";
  static final String STAGED_MANIFEST = "manifest.json";

  /**
   * In a plan's folder: this is an overwrite, so no part in place counts, even of the same plan.
   */
  static final String AFRESH = "afresh";

  static final String CLAIM = "claim";
  static final String STARTED = "started";

  /** Groups: the plan's id in a plan's folder; the plan's id in a run's. */
  static final Pattern WORK_FOLDER =
      Pattern.compile("plan-(\\p{XDigit}{32})|run-(\\p{XDigit}{32})-\\p{XDigit}{16}");

  /** The name of a part, in any format. */
  static final String PART = "part-\\d{5,}(\\.\\w+)*";

  private FolderNames() {}

  /** The folder of a file; empty for one at the top. */
  static String folderOf(String file) {
    return file.substring(0, Math.max(0, file.lastIndexOf('/')));
  }

  static String nameOf(String file) {
    return file.substring(file.lastIndexOf('/') + 1);
  }

  /** The folders that lead to some files, each after the one that holds it. */
  static NavigableSet<String> foldersOf(Collection<String> files) {
    NavigableSet<String> folders = new TreeSet<>();
    for (String file : files) {
      String folder = folderOf(file);
      while (!folder.isEmpty() && folders.add(folder)) {
        folder = folderOf(folder);
      }
    }
    return folders;
  }

  static String planFolder(String planId) {
    return TEMPORARY + "/plan-" + planId;
  }

  static String planFile(String planId, String name) {
    return planFolder(planId) + "/" + name;
  }

  static String runFolder(String planId, String runId) {
    return TEMPORARY + "/run-" + planId + "-" + runId;
  }

  /** Sixteen hexadecimal digits that no other run or attempt has. */
  static String uniqueId() {
    return HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
  }
}
