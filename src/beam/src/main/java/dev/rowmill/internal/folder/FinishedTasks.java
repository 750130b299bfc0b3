package dev.rowmill.internal.folder;

import dev.rowmill.internal.input.Parallel;
import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the tasks of a plan whose files are all whole, be they staged or in place. */
final class FinishedTasks {
  private final Workspace workspace;
  private final FolderListing listing;
  private final Plan plan;
  private final @Nullable StagedFiles staging;
  private final List<List<DataFile>> placed;

  FinishedTasks(Workspace workspace, FolderListing listing, Plan plan, String planId) {
    this.workspace = workspace;
    this.listing = listing;
    this.plan = plan;
    staging = listing.stagings().get(planId);
    Manifest owner = listing.owner();
    boolean toBeReplaced = staging != null && staging.isAfresh() && staging.manifest() == null;
    placed =
        owner != null && owner.plan().id().equals(planId) && !toBeReplaced
            ? owner.tasks()
            : List.of();
  }

  /** The files of each, by its number. A staged file comes before one that is in place. */
  Map<Integer, List<StagedFile>> find() throws IOException {
    Map<Integer, List<StagedFile>> tasks = new HashMap<>();
    for (int task = 0; task < placed.size(); task++) {
      if (placed.get(task).stream().allMatch(listing::isInPlace)) {
        tasks.put(task, placed.get(task).stream().map(StagedFile::inPlace).toList());
      }
    }
    if (staging == null || staging.tasks().isEmpty()) {
      return tasks;
    }
    List<String> names = plan.partNames();
    List<Map.Entry<Integer, String>> receipts = new ArrayList<>();
    staging
        .tasks()
        .forEach((task, attempts) -> {
          for (StagedFiles.Attempt attempt :
              task < names.size() ? attempts : List.<StagedFiles.Attempt>of()) {
            if (attempt.isReceipt()) {
              receipts.add(Map.entry(task, attempt.entry().path()));
            } else {
              tasks.put(
                  task,
                  List.of(
                      new StagedFile(attempt.entry().at(names.get(task)), attempt.entry().path())));
            }
          }
        });
    if (!receipts.isEmpty()) {
      addWhole(receipts, workspace.stillStaged(staging), tasks);
    }
    return tasks;
  }

  /** A commit that was interrupted has moved some files of a receipt, and not others. */
  private void addWhole(
      List<Map.Entry<Integer, String>> receipts,
      Predicate<StagedFile> isStaged,
      Map<Integer, List<StagedFile>> tasks)
      throws IOException {
    Storage storage = workspace.storage();
    List<List<StagedFile>> lists =
        Parallel.request(
            receipts.size(),
            storage.concurrency(),
            i -> StagedFiles.readReceipt(storage, receipts.get(i).getValue()));
    for (int i = 0; i < lists.size(); i++) {
      int task = receipts.get(i).getKey();
      Set<DataFile> moved = task < placed.size() ? Set.copyOf(placed.get(task)) : Set.of();
      List<StagedFile> files =
          lists.get(i).stream()
              .map(file -> isStaged.test(file) ? file : StagedFile.inPlace(file.data()))
              .toList();
      if (files.stream()
          .allMatch(file ->
              plan.mayName(task, file.data().path())
                  && (!file.isInPlace()
                      || (moved.contains(file.data()) && listing.isInPlace(file.data()))))) {
        tasks.put(task, files);
      }
    }
  }
}
