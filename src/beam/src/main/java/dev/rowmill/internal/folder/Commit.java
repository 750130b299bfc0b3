package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The end of a run: puts the staged parts in the place of any earlier output. Safe to repeat. */
final class Commit {
  private final Workspace workspace;
  private final Storage storage;
  private final Plan plan;
  private final String planId;

  Commit(Workspace workspace, Plan plan, String planId) {
    this.workspace = workspace;
    this.plan = plan;
    this.planId = planId;
    storage = workspace.storage();
  }

  /**
   * {@code staged} are the files that this run's tasks returned, and {@code schemas} those to put
   * beside them.
   */
  Totals run(List<DataFile> staged, Map<String, byte[]> schemas, Optional<String> repairDoubt)
      throws IOException {
    boolean isRepair = repairDoubt.isPresent();
    FolderListing listing = new FolderListing(storage);
    Map<Integer, StagedFiles.Finished> finished = listing.finishedParts(planId);
    List<DataFile> files = new ArrayList<>();
    Map<String, String> moves = new LinkedHashMap<>();
    Set<String> replaced = new TreeSet<>(listing.placedFiles());
    for (String name : plan.partNames()) {
      StagedFiles.Finished whole = finished.get(files.size());
      if (whole == null) {
        throw new IOException(name + " was written, but is now missing or of another length");
      }
      files.add(whole.data().at(name));
      if (whole.file().equals(name)) {
        replaced.remove(name);
      } else {
        moves.put(whole.file(), name);
      }
    }
    if (!new HashSet<>(files).containsAll(staged)) {
      throw new IOException(
          "two attempts at a part gave different bytes; check that all workers have the same Rowmill");
    }
    if (isRepair
        && !files.equals(requireNonNull(listing.owner()).parts())
        && !ValueChanges.hasOlderEncoding(plan)) {
      throw new IOException(
          "a part came out with other bytes than the manifest records; " + repairDoubt.get());
    }
    for (String name :
        Stream.of(moves.values(), schemas.keySet(), plan.folders())
            .flatMap(Collection::stream)
            .toList()) {
      if (listing.strangers().contains(name) || listing.strangers().contains(name + "/")) {
        throw new IOException("something else has written a file named " + name + " meanwhile");
      }
    }
    if (isRepair || !(moves.isEmpty() && listing.isWhole(planId))) {
      List<DataFile> ofSchemas =
          schemas.entrySet().stream()
              .map(file -> DataFile.of(file.getKey(), file.getValue()))
              .toList();
      // A repair that changes no file leaves the manifest as it is, in whichever version.
      Manifest manifest =
          Optional.ofNullable(listing.owner())
              .filter(
                  old -> isRepair && old.parts().equals(files) && old.schemas().equals(ofSchemas))
              .orElseGet(() -> Manifest.of(plan, files, ofSchemas));
      swap(listing, List.copyOf(replaced), moves, schemas, manifest.text().getBytes(UTF_8));
    }
    cleanUp();
    return Totals.of(files);
  }

  void cleanUp() throws IOException {
    workspace.deleteFolder(FolderNames.planFolder(planId));
    workspace.delete();
    storage.deleteIfEmpty(FolderNames.TEMPORARY);
  }

  private void swap(
      FolderListing listing,
      List<String> replaced,
      Map<String, String> moves,
      Map<String, byte[]> schemas,
      byte[] manifest)
      throws IOException {
    String stagedManifest = FolderNames.planFile(planId, FolderNames.STAGED_MANIFEST);
    if (!storage.exists(stagedManifest)) {
      workspace.publish(stagedManifest, manifest);
    }
    workspace.retire(listing.isWhole() ? List.of(FolderNames.SUCCESS) : List.of());
    workspace.retire(replaced);
    workspace.retire(listing.published() != null ? List.of(FolderNames.MANIFEST) : List.of());
    for (String folder : plan.folders()) {
      storage.createFolder(folder);
    }
    storage.rename(moves);
    // The parts must be on the disk under their names before the manifest is, and that before
    // _SUCCESS.
    for (String folder : plan.tableFolders() ? plan.folders() : List.of("")) {
      storage.force(folder);
    }
    for (Map.Entry<String, byte[]> schema : schemas.entrySet()) {
      workspace.publish(schema.getKey(), schema.getValue());
    }
    workspace.publish(FolderNames.MANIFEST, manifest);
    // Only a run that still holds its claim can do this.
    storage.rename(Map.of(workspace.file(FolderNames.CLAIM), FolderNames.SUCCESS));
    storage.force("");
  }
}
