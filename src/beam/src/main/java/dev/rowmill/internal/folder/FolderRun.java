package dev.rowmill.internal.folder;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.input.InputWatch;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.write.RangeEncoder;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.WritableByteChannel;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One run of a plan into a folder: {@link #start} once, {@link #writePart} for each part on any
 * machine, then {@link #commit}. Each may be retried or run twice.
 */
public final class FolderRun implements Serializable {
  private static final long serialVersionUID = 1;

  private final Storage storage;
  private final Plan plan;
  private final IfExists ifExists;
  private final String planId;
  private final InputWatch inputs;
  private final String runId = Layout.uniqueId();

  /** The parts in place that a repair makes again; null for any other run. */
  private final @Nullable BitSet damaged;

  public FolderRun(Storage storage, Plan plan, IfExists ifExists) {
    this(storage, plan, ifExists, null);
  }

  private FolderRun(Storage storage, Plan plan, IfExists ifExists, @Nullable BitSet damaged) {
    this.damaged = damaged;
    this.storage = storage;
    this.plan = plan;
    this.ifExists = ifExists;
    planId = plan.id();
    inputs = new InputWatch(plan.inputs());
    plan.folders().forEach(storage::checkName);
  }

  /** A run that resumes a finished output, beside any strangers, and must give the same bytes. */
  static FolderRun repairing(Storage storage, Plan plan, BitSet damaged) {
    return new FolderRun(storage, plan, new IfExists(false, true), damaged);
  }

  public boolean isRepair() {
    return damaged != null;
  }

  /** The plan of the folder's interrupted run, or else of its output. */
  public static Optional<Plan> storedPlan(Storage storage) throws IOException {
    return Takeover.storedPlan(storage, new Survey(storage));
  }

  public String location() {
    return storage.toString();
  }

  public Plan plan() {
    return plan;
  }

  /**
   * Claims the folder, unless this run has done so.
   *
   * @throws BadRequestException if the folder holds what this run may not touch
   */
  public void start() throws IOException {
    try {
      if (!isStarted()) {
        new Takeover(workspace(), plan, planId, ifExists).run(isRepair());
      }
    } catch (BadRequestException e) {
      throw e.in(storage.toString());
    }
  }

  public boolean isClaimed() throws IOException {
    return workspace().isClaimed();
  }

  /** The numbers of the parts that a resumed run need not write again. */
  public BitSet partsToKeep() throws IOException {
    BitSet parts = new BitSet();
    kept().keySet().forEach(parts::set);
    return parts;
  }

  /** The size of those parts. */
  public Tally sizeKept() throws IOException {
    return Tally.of(kept().values().stream().map(Staging.Finished::receipt).toList());
  }

  private Map<Integer, Staging.Finished> kept() throws IOException {
    Map<Integer, Staging.Finished> parts =
        ifExists.resume() ? new Survey(storage).finishedParts(plan, planId) : new HashMap<>();
    if (damaged != null) {
      damaged.stream().forEach(parts::remove);
    }
    return parts;
  }

  /** Writes a part under a name of its own, and stages it once it is whole. */
  public Tally writePart(int part, RangeEncoder encoder) throws IOException {
    Workspace workspace = workspace();
    if (isOver()) {
      return new Tally(0, 0);
    }
    String attempt = Layout.uniqueId();
    String draft = workspace.file("part-" + part + "." + attempt);
    RowRange rows = plan.division().part(part).rows();
    CRC32C checksum = new CRC32C();
    long length;
    try (WritableByteChannel channel = storage.create(draft)) {
      ByteSink file = ByteSink.to(channel);
      length =
          encoder.writeFile(
              rows,
              (bytes, rowCount) -> {
                checksum.update(bytes);
                file.accept(bytes.rewind(), rowCount);
              });
    }
    if (isOver()) {
      commitStep().cleanUp();
      return new Tally(0, 0);
    }
    storage.rename(
        Map.of(
            draft,
            Layout.planFolder(planId)
                + "/"
                + Staging.nameOf(
                    part, Receipt.of(draft, rows.count(), length, checksum), attempt)));
    return new Tally(rows.count(), length);
  }

  /** Where the plain copies of compressed inputs lie, by the inputs' own locations. */
  public Map<String, String> plainCopies() {
    return new PlainCopies(workspace(), plan).locations();
  }

  public void writePlainCopy(int number) throws IOException {
    if (!isOver()) {
      new PlainCopies(workspace(), plan).write(number);
    }
  }

  public Callable<Tally> progressMeter() {
    return new StagedProgress(workspace(), plan, planId);
  }

  public void commit() throws IOException {
    if (isOver()) {
      commitStep().cleanUp();
    } else {
      inputs.check();
      commitStep().run(isRepair());
    }
  }

  /**
   * Gives the folder up after a failure, and says whether finished parts stay for a run that
   * resumes.
   */
  public boolean abandon() throws IOException {
    Workspace workspace = workspace();
    boolean wasOurs = workspace.isClaimed();
    workspace.delete();
    Staging staging = Staging.read(storage, planId);
    boolean resumable = (!staging.parts().isEmpty() && !isRepair()) || staging.manifest() != null;
    if (wasOurs && !resumable) {
      workspace.deleteFolder(Layout.planFolder(planId));
    }
    storage.deleteIfEmpty(Layout.TEMPORARY);
    return resumable;
  }

  /** The size of the output, once this machine sees that this run has committed it. */
  public Tally result() throws IOException {
    Survey survey = new Survey(storage);
    if (isClaimed() || !isCommitted(survey)) {
      throw new ClaimLostException(storage);
    }
    return Tally.of(requireNonNull(survey.published()).parts());
  }

  /** Whether the output is committed already, as a late or repeated attempt finds it. */
  private boolean isOver() throws IOException {
    if (isClaimed()) {
      return false;
    }
    if (isCommitted(new Survey(storage))) {
      return true;
    }
    throw new ClaimLostException(storage);
  }

  /**
   * A run without its claim has committed or was ousted, and an earlier output can have the same
   * plan.
   */
  private boolean isCommitted(Survey survey) throws IOException {
    for (String folder : survey.runFolders()) {
      if (new Workspace(storage, folder).isClaimed()) {
        return false;
      }
    }
    boolean stagingIsOurs = !survey.stagings().containsKey(planId) || isStarted();
    return stagingIsOurs && survey.isWhole(plan);
  }

  private boolean isStarted() throws IOException {
    return storage.exists(workspace().file(Layout.STARTED));
  }

  private Commit commitStep() {
    return new Commit(workspace(), plan, planId);
  }

  private Workspace workspace() {
    return new Workspace(storage, Layout.runFolder(planId, runId));
  }
}
