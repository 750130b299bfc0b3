package dev.rowmill.internal.folder;

import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The start of a run: checks that it may use the folder, claims it, and ends any earlier run. */
final class Takeover {
  private final Workspace workspace;
  private final Storage storage;
  private final Plan plan;
  private final String planId;
  private final IfExists ifExists;

  Takeover(Workspace workspace, Plan plan, String planId, IfExists ifExists) {
    this.workspace = workspace;
    this.plan = plan;
    this.planId = planId;
    this.ifExists = ifExists;
    storage = workspace.storage();
  }

  void run(boolean besideStrangers) throws IOException {
    Survey before = new Survey(storage);
    admit(before, besideStrangers);
    workspace.claim();
    // Of two runs that start together, at least one sees the other here.
    Survey after = new Survey(storage);
    Set<String> others = new HashSet<>(after.runFolders());
    others.remove(workspace.folder());
    if (!before.runFolders().containsAll(others)
        || !Objects.equals(before.published(), after.published())) {
      workspace.delete();
      throw new BadRequestException("another run has just started to write here");
    }
    for (String folder : others) {
      new Workspace(storage, folder).delete();
    }
    for (String stagedId : after.stagings().keySet()) {
      if (!(ifExists.resume() && stagedId.equals(planId))) {
        discard(stagedId);
      }
    }
    storage.createFolder(Layout.planFolder(planId));
    if (!ifExists.resume()) {
      workspace.publish(Layout.planFile(planId, Layout.AFRESH), new byte[0]);
    }
    workspace.publish(Layout.planFile(planId, Layout.STAGED_PLAN), Json.write(plan));
    workspace.publish(workspace.file(Layout.STARTED), new byte[0]);
  }

  /** The plan that a resumed run would have to match, if the folder tells. */
  static Optional<Plan> storedPlan(Storage storage, Survey survey) throws IOException {
    for (String id : survey.unfinishedPlans()) {
      Staging staging = survey.stagings().get(id);
      if (staging != null && staging.hasPlan()) {
        String file = Layout.planFile(id, Layout.STAGED_PLAN);
        return Optional.of(Json.convert(Json.readTree(storage, file), Plan.class, file));
      }
    }
    return Optional.ofNullable(survey.published()).map(Manifest::plan);
  }

  private void admit(Survey survey, boolean besideStrangers) throws IOException {
    if (!besideStrangers && !survey.strangers().isEmpty()) {
      throw new BadRequestException(
          "the folder is not empty: it holds "
              + survey.strangers().iterator().next()
              + ", which Rowmill did not write and will not replace; choose an empty or new folder");
    }
    // A retried start finds its own workspace.
    if (survey.runFolders().contains(workspace.folder())) {
      return;
    }
    Set<String> unfinished = survey.unfinishedPlans();
    Manifest published = survey.published();
    if (ifExists.resume()) {
      boolean resumable =
          unfinished.isEmpty()
              ? published == null || published.plan().equals(plan) || ifExists.overwrite()
              : unfinished.contains(planId);
      if (!resumable) {
        String difference =
            storedPlan(storage, survey)
                .filter(stored -> !stored.equals(plan))
                .map(stored -> stored.differenceFrom(plan))
                .orElse("had other arguments");
        throw new BadRequestException(
            "cannot resume: the earlier run "
                + difference
                + "; repeat its arguments, or start afresh with --overwrite alone");
      }
    } else if (!ifExists.overwrite() && !unfinished.isEmpty()) {
      throw new BadRequestException(
          "the folder is not empty: a run is writing to it, or was interrupted; add --resume to finish that run, or --overwrite to start afresh");
    } else if (!ifExists.overwrite() && published != null) {
      throw new BadRequestException(
          "the folder is not empty: it holds an earlier output; add --overwrite to replace it");
    }
    for (String table : published == null ? List.<String>of() : published.plan().folders()) {
      if (!plan.folders().contains(table)) {
        throw new BadRequestException(
            "the folder holds the table "
                + table
                + ", which this run would not write again; select it too, or choose another folder");
      }
    }
  }

  /** Deletes what a plan staged. Its manifest goes last, since it tells which parts it moved in. */
  private void discard(String stagedId) throws IOException {
    String folder = Layout.planFolder(stagedId);
    storage.delete(
        storage.list(folder).stream()
            .map(Storage.Entry::name)
            .filter(name -> !name.equals(Layout.STAGED_MANIFEST))
            .map(name -> folder + "/" + name)
            .toList());
    Survey now = new Survey(storage);
    Manifest owner = now.owner();
    if (now.published() == null && owner != null && owner.plan().id().equals(stagedId)) {
      workspace.retire(now.placedFiles());
      for (String table : owner.plan().folders()) {
        storage.deleteIfEmpty(table);
      }
    }
    workspace.deleteFolder(folder);
  }
}
