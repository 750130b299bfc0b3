package dev.rowmill.internal.job;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.input.InputWatch;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.work.Shuffle;
import dev.rowmill.internal.work.Work;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The work of a job: a task generates, encodes and stages one part, or some small partitions, and
 * the one group's end is the commit. Rows never leave a task, since moving them would cost more
 * than making them.
 */
public final class Write implements Work<Write.Staged, Totals> {
  private static final long serialVersionUID = 1;

  /** The data files of some tasks. */
  public record Staged(ArrayList<DataFile> files) implements Work.Report, Serializable {
    @Override
    public String logLine() {
      return "Wrote " + files.stream().map(DataFile::path).collect(Collectors.joining(", "));
    }

    @Override
    public Map<String, Long> counters() {
      return Map.of("rows", Totals.of(files).rows(), "bytes", Totals.of(files).bytes());
    }
  }

  private final Job job;
  private final PartLayout layout;
  private final Arrangements arrangements;
  private final List<MappingTable> held;
  private final @Nullable JoinLayout join;
  private final Committer committer;
  private final InputWatch inputs;

  public Write(
      Job job,
      Arrangements arrangements,
      Mappings mappings,
      JoinLayout.Limits limits,
      Committer committer) {
    this.job = job;
    this.arrangements = arrangements;
    layout = arrangements.layout();
    this.committer = committer;
    held = mappings.held();
    join =
        mappings.joined().isEmpty()
            ? null
            : new JoinLayout(layout, job.tables(), mappings.joined(), limits);
    inputs = new InputWatch(TableSlice.inputsOf(job.tables()));
  }

  public Job job() {
    return job;
  }

  public Committer committer() {
    return committer;
  }

  /** A script has all its tables in one part. */
  @Override
  public int[] groupStarts() {
    return new int[] {0, job.format().isScript() ? 1 : layout.parts()};
  }

  @Override
  public int[] shardStarts() {
    return layout.shardStarts();
  }

  @Override
  public List<MappingTable> held() {
    return held;
  }

  @Override
  public Optional<JoinLayout> join() {
    return Optional.ofNullable(join);
  }

  @Override
  public Optional<Shuffle> shuffle() {
    return arrangements.scans() > 0 ? Optional.of(arrangements) : Optional.empty();
  }

  @Override
  public void start() throws IOException {
    committer.start();
  }

  @Override
  public Optional<Work<?, ?>> preparation() {
    return committer.plainCopies().map(copies -> copies);
  }

  @Override
  public BitSet finishedTasks() throws IOException {
    BitSet parts = new BitSet();
    committer.kept().keySet().forEach(parts::set);
    return parts;
  }

  @Override
  public Worker<Staged> newWorker(Resources resources, int cores) {
    return new PartWriter(job, arrangements, committer, resources, cores);
  }

  @Override
  public Staged merge(int group, Staged one, Staged other) {
    one.files().addAll(other.files());
    return one;
  }

  @Override
  public Totals finish(int group, @Nullable Staged all, Resources resources) throws IOException {
    inputs.check();
    return committer.commit(all == null ? List.of() : all.files());
  }
}
