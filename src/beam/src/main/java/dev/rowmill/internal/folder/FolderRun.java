package dev.rowmill.internal.folder;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.input.Decompression;
import dev.rowmill.internal.input.InputWatch;
import dev.rowmill.internal.input.LineReader;
import dev.rowmill.internal.plan.Division;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.write.RangeEncoder;
import dev.rowmill.internal.write.SizeEstimate;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.TextFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One run of a plan into a folder: {@link #start} once, {@link #writePart} for each part on any
 * machine, then {@link #commit}. Each may be retried or run twice.
 */
public final class FolderRun implements Serializable {
  private static final long serialVersionUID = 1;

  /** Rows and bytes written. */
  public record Tally(long rows, long bytes) {}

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
    return sum(kept().values().stream().map(Staging.Finished::receipt).toList());
  }

  private Map<Integer, Staging.Finished> kept() throws IOException {
    Map<Integer, Staging.Finished> parts =
        ifExists.resume() ? new Survey(storage).finishedParts(plan, planId) : new HashMap<>();
    if (damaged != null) {
      damaged.stream().forEach(parts::remove);
    }
    return parts;
  }

  /**
   * Where the plain copies of compressed inputs lie, by the inputs' own locations. Each part of
   * such a file would else decompress all that comes before it.
   */
  public Map<String, String> plainCopies() {
    List<TextFile> files = filesToCopy();
    return IntStream.range(0, files.size())
        .boxed()
        .collect(Collectors.toMap(i -> files.get(i).location(), i -> storage + "/" + copyName(i)));
  }

  public void writePlainCopy(int number) throws IOException {
    if (isOver()) {
      return;
    }
    String draft = workspace().file("draft." + Layout.uniqueId());
    try (OutputStream out = Channels.newOutputStream(storage.create(draft))) {
      LineReader.copy(filesToCopy().get(number), out);
    }
    storage.rename(Map.of(draft, copyName(number)));
  }

  private List<TextFile> filesToCopy() {
    Division.Share share = plan.division().shares().get(0);
    return plan.division().selection(0).table().input().stream()
        .flatMap(input -> input.files().stream())
        .filter(
            file ->
                Decompression.isCompressed(file.location())
                    && file.chunks().size() > 1
                    && file.lines() / 2 > share.rows().count() / share.cut().parts())
        .toList();
  }

  private String copyName(int number) {
    return workspace().file("input-" + number);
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

  /** Tells what is staged so far; the rows of unfinished parts are estimated from their bytes. */
  public Callable<Tally> progressMeter() {
    AtomicReference<@Nullable Double> bytesPerRow = new AtomicReference<>();
    Selection largest =
        Collections.max(
            plan.division().selections(),
            Comparator.comparingLong(selection -> selection.rows().count()));
    return () ->
        progress(
            requireNonNull(
                bytesPerRow.updateAndGet(
                    known ->
                        known != null ? known : SizeEstimate.rowBytes(largest, plan.format()))));
  }

  private Tally progress(double bytesPerRow) throws IOException {
    Collection<Staging.Finished> staged = Staging.read(storage, planId).parts().values();
    Tally finished = sum(staged.stream().map(Staging.Finished::receipt).toList());
    long drafted =
        storage.list(workspace().folder()).stream()
            .filter(entry -> entry.name().startsWith("part-"))
            .mapToLong(Storage.Entry::bytes)
            .sum();
    return new Tally(finished.rows() + (long) (drafted / bytesPerRow), finished.bytes() + drafted);
  }

  /** The size of the output, once this machine sees that this run has committed it. */
  public Tally result() throws IOException {
    Survey survey = new Survey(storage);
    if (isClaimed() || !isCommitted(survey)) {
      throw new ClaimLostException(storage);
    }
    return sum(requireNonNull(survey.published()).parts());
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

  static Tally sum(List<Receipt> receipts) {
    return new Tally(
        receipts.stream().mapToLong(Receipt::rows).sum(),
        receipts.stream().mapToLong(Receipt::bytes).sum());
  }

  private Commit commitStep() {
    return new Commit(workspace(), plan, planId);
  }

  private Workspace workspace() {
    return new Workspace(storage, Layout.runFolder(planId, runId));
  }
}
