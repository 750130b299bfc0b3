package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The start of a run: checks that it may use the folder, claims it, and ends any earlier run. */
final class FolderClaim {
  private final TableCommit tables;
  private final Workspace workspace;
  private final Storage storage;
  private final Plan plan;
  private final String planId;
  private final IfExists ifExists;

  FolderClaim(TableCommit tables, String planId, IfExists ifExists) {
    this.tables = tables;
    workspace = tables.workspace();
    plan = tables.plan();
    this.planId = planId;
    this.ifExists = ifExists;
    storage = workspace.storage();
  }

  /** Returns what the folder holds of this plan. */
  FolderListing run(boolean besideStrangers) throws IOException {
    Workspace.Claim claim = workspace.prepareClaim();
    FolderListing before = new FolderListing(storage);
    admit(before, besideStrangers);
    if (!ifExists.resume()) {
      tables.checkReplaceable(before);
    }
    boolean unused = tables.areInCatalog();
    if (!claim.take()) {
      throw overtaken();
    }
    // Of two runs that start together, at least one sees the other here.
    FolderListing after = new FolderListing(storage);
    Set<String> others = new HashSet<>(after.runFolders());
    others.remove(workspace.folder());
    if (!before.runFolders().containsAll(others)
        || !Objects.equals(before.published(), after.published())) {
      workspace.delete();
      throw overtaken();
    }
    for (String folder : others) {
      Workspace.of(storage, folder).delete();
    }
    FolderListing seen = after;
    workspace.dropStagedExcept(() ->
        ifExists.resume()
            ? new FinishedTasks(workspace, seen, plan, planId).find().values()
            : List.of());
    for (String stagedId : List.copyOf(after.stagings().keySet())) {
      if (!(ifExists.resume() && stagedId.equals(planId))) {
        discard(stagedId);
        after = new FolderListing(storage);
      }
    }
    storage.createFolder(FolderNames.planFolder(planId));
    if (!ifExists.resume()) {
      workspace.publish(FolderNames.planFile(planId, FolderNames.AFRESH), new byte[0]);
    }
    workspace.publish(
        FolderNames.planFile(planId, FolderNames.STAGED_PLAN),
        Json.write(plan.tree(), true).getBytes(UTF_8));
    workspace.publish(workspace.file(FolderNames.STARTED), new byte[0]);
    return after;
  }

  /** The plan that a resumed run would have to match, if the folder tells. */
  static Optional<Plan> storedPlan(Storage storage, FolderListing listing) throws IOException {
    for (String id : listing.unfinishedPlans()) {
      StagedFiles staging = listing.stagings().get(id);
      if (staging != null && staging.hasPlan()) {
        String file = FolderNames.planFile(id, FolderNames.STAGED_PLAN);
        return Optional.of(Plan.read(Json.parse(Json.read(storage, file), file)));
      }
    }
    return Optional.ofNullable(listing.published()).map(Manifest::plan);
  }

  private static BadRequestException overtaken() {
    return new BadRequestException("another run has just started to write here");
  }

  private void admit(FolderListing listing, boolean besideStrangers) throws IOException {
    listing
        .foreignCommit()
        .ifPresent(file -> {
          throw new BadRequestException(TableCommit.refusal(file));
        });
    if (!besideStrangers && !listing.strangers().isEmpty()) {
      throw new BadRequestException(
          "the folder is not empty: it holds "
              + listing.strangers().iterator().next()
              + ", which Rowmill did not write and will not replace; choose an empty or new folder");
    }
    // A retried start finds its own workspace.
    if (listing.runFolders().contains(workspace.folder())) {
      return;
    }
    Set<String> unfinished = listing.unfinishedPlans();
    Manifest published = listing.published();
    if (ifExists.resume()) {
      boolean resumable =
          unfinished.isEmpty()
              ? published == null || published.plan().id().equals(planId) || ifExists.overwrite()
              : unfinished.contains(planId);
      if (!resumable) {
        throw new BadRequestException(
            "cannot resume: the earlier run "
                + whyNotResumable(listing)
                + ", or start afresh with --overwrite alone");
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

  private String whyNotResumable(FolderListing listing) throws IOException {
    Plan stored = storedPlan(storage, listing).orElse(plan);
    // A plan that was migrated has another id than the one it was staged under.
    boolean isMigrated =
        !listing.stagings().isEmpty()
            && listing.stagings().values().stream().allMatch(StagedFiles::hasPlan)
            && !listing.stagings().containsKey(stored.id());
    if (isMigrated
        || stored.valuesVersion() != plan.valuesVersion()
        || !stored.generator().equals(plan.generator())) {
      return "was made by another Rowmill (" + stored.generator() + "); finish it with that one";
    }
    return (stored.id().equals(planId) ? "had other arguments" : stored.differenceFrom(plan))
        + "; repeat its arguments";
  }

  /** Deletes what a plan staged. Its manifest goes last, since it tells which parts it moved in. */
  private void discard(String stagedId) throws IOException {
    String folder = FolderNames.planFolder(stagedId);
    storage.delete(
        storage.list(folder).stream()
            .map(Storage.Entry::name)
            .filter(name -> !name.equals(FolderNames.STAGED_MANIFEST))
            .map(name -> folder + "/" + name)
            .toList());
    FolderListing now = new FolderListing(storage);
    Manifest owner = now.owner();
    StagedFiles left = now.stagings().get(stagedId);
    if (now.published() == null && owner != null && left != null && owner.equals(left.manifest())) {
      tables.dropFromCatalog();
      Commit.takeOut(workspace, owner, now.placedFiles());
      for (String table : owner.plan().folders()) {
        storage.deleteIfEmpty(table);
      }
    }
    workspace.deleteFolder(folder);
  }
}
