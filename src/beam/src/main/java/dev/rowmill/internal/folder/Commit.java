package dev.rowmill.internal.folder;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  void run(boolean isRepair) throws IOException {
    Survey survey = new Survey(storage);
    Map<Integer, Staging.Finished> finished = survey.finishedParts(plan, planId);
    List<Receipt> receipts = new ArrayList<>();
    Map<String, String> moves = new LinkedHashMap<>();
    Set<String> replaced = new TreeSet<>(survey.placedFiles());
    for (String name : plan.partNames()) {
      Staging.Finished whole = finished.get(receipts.size());
      if (whole == null) {
        throw new IOException(name + " was written, but is now missing or of another length");
      }
      receipts.add(whole.receipt().named(name));
      if (whole.file().equals(name)) {
        replaced.remove(name);
      } else {
        moves.put(whole.file(), name);
      }
    }
    if (isRepair
        && !receipts.equals(requireNonNull(survey.owner()).parts())
        && !ValueChanges.hasOlderEncoding(plan)) {
      throw new IOException(
          "a part came out with other bytes than the manifest records; "
              + ValueChanges.find(plan)
                  .map(ValueChanges.Change::explanation)
                  .orElse("it was made by Rowmill " + plan.generator()));
    }
    Map<String, byte[]> schemas = plan.schemaFiles();
    for (String name :
        Stream.of(moves.values(), schemas.keySet(), plan.folders())
            .flatMap(Collection::stream)
            .toList()) {
      if (survey.strangers().contains(name) || survey.strangers().contains(name + "/")) {
        throw new IOException("something else has written a file named " + name + " meanwhile");
      }
    }
    if (isRepair || !(moves.isEmpty() && survey.isWhole(plan))) {
      List<Receipt> ofSchemas =
          schemas.entrySet().stream()
              .map(file -> Receipt.of(file.getKey(), file.getValue()))
              .toList();
      swap(
          survey,
          List.copyOf(replaced),
          moves,
          schemas,
          Json.write(new Manifest(Manifest.VERSION, plan, receipts, ofSchemas)));
    }
    cleanUp();
  }

  void cleanUp() throws IOException {
    workspace.deleteFolder(Layout.planFolder(planId));
    workspace.delete();
    storage.deleteIfEmpty(Layout.TEMPORARY);
  }

  private void swap(
      Survey survey,
      List<String> replaced,
      Map<String, String> moves,
      Map<String, byte[]> schemas,
      byte[] manifest)
      throws IOException {
    String stagedManifest = Layout.planFile(planId, Layout.STAGED_MANIFEST);
    if (!storage.exists(stagedManifest)) {
      workspace.publish(stagedManifest, manifest);
    }
    workspace.retire(survey.isWhole() ? List.of(Layout.SUCCESS) : List.of());
    workspace.retire(replaced);
    workspace.retire(survey.published() != null ? List.of(Layout.MANIFEST) : List.of());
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
    workspace.publish(Layout.MANIFEST, manifest);
    // Only a run that still holds its claim can do this.
    storage.rename(Map.of(workspace.file(Layout.CLAIM), Layout.SUCCESS));
    storage.force("");
  }
}
