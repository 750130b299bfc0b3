package dev.rowmill.internal.folder;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.input.InputChangedException;
import dev.rowmill.internal.job.Committer;
import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.order.Partitions;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.table.CatalogAddress;
import dev.rowmill.internal.write.SizeEstimate;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The committer of a folder; docs/architecture.md gives its protocol. */
public final class FolderCommitter implements Committer {
  private static final long serialVersionUID = 1;

  /**
   * What makes a run a repair: it resumes a finished output, beside any strangers, and must give
   * the same bytes.
   *
   * @param damaged the tasks whose parts in place are to be made again
   * @param doubt the likely reason, should the bytes differ
   */
  record Repair(BitSet damaged, boolean hasDamagedSchemas, String doubt) implements Serializable {}

  private final Storage storage;
  private final Job job;
  private final Plan plan;
  private final IfExists ifExists;
  private final @Nullable Repair repair;
  private final @Nullable CatalogAddress catalog;
  private final String planId;
  private final String runFolder;
  private transient @Nullable Map<Integer, List<DataFile>> kept;
  private transient @Nullable List<String> partNames;

  /** Measured when progress is first asked for, which only a progress bar does. */
  private transient double bytesPerRow;

  FolderCommitter(
      Storage storage,
      Job job,
      Plan plan,
      IfExists ifExists,
      @Nullable Repair repair,
      @Nullable CatalogAddress catalog) {
    this.catalog = catalog;
    this.storage = storage;
    this.job = job;
    this.plan = plan;
    this.ifExists = ifExists;
    this.repair = repair;
    planId = plan.id();
    runFolder = FolderNames.runFolder(planId, FolderNames.uniqueId());
    plan.folders().forEach(storage::checkName);
  }

  /**
   * Claims the folder, unless this run has done so. It refuses one that holds what this run may not
   * touch.
   */
  @Override
  public void start() throws IOException {
    try {
      if (!isStarted()) {
        kept = keptIn(new FolderClaim(tables(), planId, ifExists).run(repair != null));
      }
    } catch (BadRequestException e) {
      throw Checks.in(e, storage.toString());
    }
  }

  @Override
  public Map<Integer, List<DataFile>> kept() throws IOException {
    return kept != null ? kept : ifExists.resume() ? keptIn(new FolderListing(storage)) : Map.of();
  }

  @Override
  public List<DataFile> stage(int part, Content content) throws IOException {
    return stage(part, Map.of(partName(part), content), false);
  }

  @Override
  public List<DataFile> stage(int task, List<PartitionFile> files) throws IOException {
    Map<String, Content> byPath = new LinkedHashMap<>();
    files.forEach(
        file -> byPath.put(plan.folderOf(plan.tableOf(task)) + file.path(), file.content()));
    Partitions.checkCount(plan.tableOf(task).name(), files.size());
    return stage(task, byPath, true);
  }

  /** Writes a task's files, and stages them once all are whole. */
  private List<DataFile> stage(int task, Map<String, Content> contents, boolean isPartitioned)
      throws IOException {
    if (isCommittedAlready()) {
      return List.of();
    }
    Workspace.Attempt attempt = workspace().attempt(planId, task, isPartitioned);
    List<DataFile> files = new ArrayList<>();
    boolean isLate;
    try {
      for (Map.Entry<String, Content> file : contents.entrySet()) {
        files.add(write(attempt, file.getKey(), file.getValue()));
      }
      attempt.await();
      isLate = isCommittedAlready();
    } catch (IOException | RuntimeException failure) {
      try {
        attempt.cancel();
      } catch (IOException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
    if (isLate) {
      attempt.cancel();
      commitStep().cleanUp();
      return List.of();
    }
    attempt.stage(files);
    return List.copyOf(files);
  }

  private static DataFile write(Workspace.Attempt attempt, String path, Content content)
      throws IOException {
    CRC32C checksum = new CRC32C();
    try (WritableByteChannel channel = attempt.create(path)) {
      ByteSink file = ByteSink.to(channel);
      BlockLog written =
          new BlockLog((bytes, rows) -> {
            checksum.update(bytes);
            file.accept(bytes.rewind(), rows);
          });
      content.writeTo(written);
      return new DataFile(path, written.rows(), written.bytes(), DataFile.textOf(checksum));
    }
  }

  @Override
  public Optional<PlainCopies> plainCopies() {
    return Optional.of(new InputCopies(this, InputCopies.filesToCopy(job.tables(), plan.layout())))
        .filter(copies -> copies.tasks() > 0)
        .map(copies -> copies);
  }

  @Override
  public Totals commit(List<DataFile> staged) throws IOException {
    if (isCommittedAlready()) {
      commitStep().cleanUp();
      return committed();
    }
    Map<String, byte[]> schemas = new TreeMap<>();
    for (TableSlice table : plan.tableFolders() ? job.tables() : List.<TableSlice>of()) {
      job.format()
          .container()
          .schemaFiles(job.format().inFiles(table))
          .forEach((name, content) -> schemas.put(table.name() + "/" + name, content));
    }
    return commitStep().run(staged, schemas);
  }

  /** The rows of unfinished parts are estimated from their bytes. */
  @Override
  public Totals progress() throws IOException {
    if (bytesPerRow == 0) {
      bytesPerRow =
          SizeEstimate.rowBytes(
              Collections.max(
                  job.tables(), Comparator.comparingLong(table -> table.rows().count())),
              job.format());
    }
    Totals finished = StagedFiles.read(storage, planId).totals();
    long drafted =
        storage.list(runFolder).stream()
            .filter(entry -> entry.name().startsWith("part-"))
            .mapToLong(Storage.Entry::bytes)
            .sum();
    return new Totals(finished.rows() + (long) (drafted / bytesPerRow), finished.bytes() + drafted);
  }

  @Override
  public Totals committed() throws IOException {
    FolderListing listing = new FolderListing(storage);
    if (workspace().isClaimed() || !isCommitted(listing)) {
      throw new ClaimLostException(storage);
    }
    return Totals.of(requireNonNull(listing.published()).parts());
  }

  @Override
  public Totals recover(Throwable failure, String reason, boolean isEmbedded) throws IOException {
    try {
      if (!workspace().isClaimed()) {
        return committed();
      }
      // The claim is there, so a worker that missed it is looking at another folder.
      if (failure instanceof ClaimLostException && isEmbedded) {
        reason =
            "the runner stopped before the end, as it can when memory runs out; give Java more, as with JAVA_OPTS=-Xmx4g";
      } else if (reason.contains(ClaimLostException.MARK)) {
        reason =
            "the workers do not share this folder; write to a file system that all of them see, such as HDFS";
      }
      if (abandon() && repair == null && !reason.contains(InputChangedException.MARK)) {
        reason += "; --resume goes on from the parts that are finished";
      }
    } catch (ClaimLostException e) {
      reason = "another run has taken the folder over, or it was deleted";
      abandon();
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
    throw new IOException(reason);
  }

  @Override
  public Optional<String> interrupt() throws IOException {
    abandon();
    return Optional.of("the same command" + (repair != null ? "" : " with --resume"));
  }

  /** Gives the folder up, and says whether finished parts stay for a run that resumes. */
  boolean abandon() throws IOException {
    Workspace workspace = workspace();
    boolean wasOurs = workspace.isClaimed();
    if (wasOurs) {
      workspace.dropStagedExcept(() ->
          repair == null || StagedFiles.read(storage, planId).manifest() != null
              ? finishedIn(new FolderListing(storage)).values()
              : List.of());
    }
    workspace.delete();
    StagedFiles staging = StagedFiles.read(storage, planId);
    boolean resumable =
        (!staging.tasks().isEmpty() && repair == null) || staging.manifest() != null;
    if (wasOurs && !resumable) {
      workspace.deleteFolder(FolderNames.planFolder(planId));
    }
    storage.deleteIfEmpty(FolderNames.TEMPORARY);
    return resumable;
  }

  /** Whether the output is committed already, as a late or repeated attempt finds it. */
  boolean isCommittedAlready() throws IOException {
    if (workspace().isClaimed()) {
      return false;
    }
    if (isCommitted(new FolderListing(storage))) {
      return true;
    }
    throw new ClaimLostException(storage);
  }

  Workspace workspace() {
    return Workspace.of(storage, runFolder);
  }

  private synchronized String partName(int part) {
    if (partNames == null) {
      partNames = plan.partNames();
    }
    return partNames.get(part);
  }

  private Map<Integer, List<StagedFile>> finishedIn(FolderListing listing) throws IOException {
    return new FinishedTasks(workspace(), listing, plan, planId).find();
  }

  private Map<Integer, List<DataFile>> keptIn(FolderListing listing) throws IOException {
    Map<Integer, List<DataFile>> parts = new HashMap<>();
    if (ifExists.resume()) {
      finishedIn(listing)
          .forEach((task, files) -> parts.put(task, files.stream().map(StagedFile::data).toList()));
    }
    parts.keySet().removeIf(part -> repair != null && repair.damaged().get(part));
    return parts;
  }

  /**
   * A run without its claim has committed or was ousted, and an earlier output can have the same
   * plan.
   */
  private boolean isCommitted(FolderListing listing) throws IOException {
    for (String folder : listing.runFolders()) {
      if (Workspace.of(storage, folder).isClaimed()) {
        return false;
      }
    }
    boolean stagingIsOurs = !listing.stagings().containsKey(planId) || isStarted();
    return stagingIsOurs && listing.isWhole(planId);
  }

  private boolean isStarted() throws IOException {
    return storage.exists(workspace().file(FolderNames.STARTED));
  }

  private Commit commitStep() {
    return new Commit(tables(), planId, repair);
  }

  private TableCommit tables() {
    return new TableCommit(workspace(), job, plan, catalog);
  }
}
