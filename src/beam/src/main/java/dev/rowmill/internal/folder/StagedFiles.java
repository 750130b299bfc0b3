package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What one plan has staged. A finished task is one entry, whose name has its rows and bytes: either
 * its one part, or a receipt that lists its files.
 *
 * @param lengths of all files in the plan's folder, by their paths
 * @param tasks for each finished task's number, its whole attempts
 * @param manifest there once a commit has started; it names the parts that may have been moved in
 */
record StagedFiles(
    boolean hasPlan,
    boolean isAfresh,
    Map<String, Long> lengths,
    Map<Integer, List<Attempt>> tasks,
    @Nullable Manifest manifest) {
  private static final String RECEIPT = ".json";

  /**
   * Groups: the task, its rows, its bytes, a part's checksum or a receipt's length, and which of
   * them it is.
   */
  private static final Pattern STAGED_NAME =
      Pattern.compile(
          "part-(\\d{1,7})\\.(\\d{1,18})\\.(\\d{1,18})\\.(\\p{XDigit}{8})\\.\\p{XDigit}+(\\.json)?");

  /** {@code entry} has the path of the part or receipt, and the rows and bytes of the task. */
  record Attempt(DataFile entry, boolean isReceipt) {}

  /** One rename stages a part with its rows, bytes and checksum, and one listing reads all. */
  static String nameOf(int part, DataFile data, String attempt) {
    return String.join(
        ".",
        "part-" + "0".repeat(Math.max(0, 5 - Integer.toString(part).length())) + part,
        Long.toString(data.rows()),
        Long.toString(data.bytes()),
        data.crc32c(),
        attempt);
  }

  /** The name has the receipt's length, so one that is cut short does not count. */
  static void writeReceipt(Storage storage, String planId, int task, List<StagedFile> files)
      throws IOException {
    List<Map<String, Object>> trees = new ArrayList<>();
    for (StagedFile file : files) {
      trees.add(Json.object("file source", Manifest.treeOf(file.data()), file.source()));
    }
    byte[] receipt = Json.write(trees, false).getBytes(UTF_8);
    Totals all = Totals.of(files.stream().map(StagedFile::data).toList());
    String name =
        nameOf(
            task,
            new DataFile("", all.rows(), all.bytes(), HexFormat.of().toHexDigits(receipt.length)),
            FolderNames.uniqueId());
    try (OutputStream out =
        Channels.newOutputStream(storage.create(FolderNames.planFile(planId, name + RECEIPT)))) {
      out.write(receipt);
    }
  }

  static List<StagedFile> readReceipt(Storage storage, String path) throws IOException {
    return Json.parse(Json.read(storage, path), path)
        .items(file -> new StagedFile(Manifest.fileOf(file.get("file")), file.text("source")));
  }

  static StagedFiles read(Storage storage, String planId) throws IOException {
    Map<String, Long> lengths = new HashMap<>();
    Map<Integer, List<Attempt>> tasks = new HashMap<>();
    for (Storage.Entry entry : storage.list(FolderNames.planFolder(planId))) {
      String file = FolderNames.planFile(planId, entry.name());
      lengths.put(file, entry.bytes());
      Matcher fields = STAGED_NAME.matcher(entry.name());
      if (fields.matches()) {
        DataFile data =
            new DataFile(
                file,
                Long.parseLong(fields.group(2)),
                Long.parseLong(fields.group(3)),
                fields.group(4));
        boolean isReceipt = fields.group(5) != null;
        if (entry.bytes() == (isReceipt ? HexFormat.fromHexDigits(data.crc32c()) : data.bytes())) {
          tasks
              .computeIfAbsent(Integer.valueOf(fields.group(1)), task -> new ArrayList<>())
              .add(new Attempt(data, isReceipt));
        }
      }
    }
    String manifest = FolderNames.planFile(planId, FolderNames.STAGED_MANIFEST);
    return new StagedFiles(
        lengths.containsKey(FolderNames.planFile(planId, FolderNames.STAGED_PLAN)),
        lengths.containsKey(FolderNames.planFile(planId, FolderNames.AFRESH)),
        lengths,
        tasks,
        lengths.containsKey(manifest) ? Manifest.read(storage, manifest) : null);
  }

  Totals totals() {
    return Totals.of(tasks.values().stream().map(attempts -> attempts.get(0).entry()).toList());
  }
}
