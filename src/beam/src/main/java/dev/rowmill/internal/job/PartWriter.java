package dev.rowmill.internal.job;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.order.Arrangement;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.work.Work;
import dev.rowmill.internal.write.ArrangedFiles;
import dev.rowmill.internal.write.EncoderMemory;
import dev.rowmill.internal.write.FileEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the tasks of a {@link Write} on one thread. */
final class PartWriter implements Work.Worker<Write.Staged> {
  private final Job job;
  private final Arrangements arrangements;
  private final PartLayout layout;
  private final Committer committer;
  private final Resources resources;
  private final int cores;
  private final Map<String, String> copies;
  private final double allRows;

  /** The index of the last task's table, and what that task left for the next. */
  private int tableIndex;

  private @Nullable FileEncoder keptEncoder;
  private @Nullable ArrangedFiles keptFiles;

  PartWriter(
      Job job, Arrangements arrangements, Committer committer, Resources resources, int cores) {
    this.job = job;
    this.arrangements = arrangements;
    this.committer = committer;
    this.resources = resources;
    this.cores = cores;
    layout = arrangements.layout();
    copies = committer.plainCopies().map(Committer.PlainCopies::locations).orElse(Map.of());
    allRows = (double) Math.max(1, TableSlice.rowsOf(job.tables()));
  }

  @Override
  public Write.Staged run(int task, Map<MappingTable, Lookup> joined) throws IOException {
    return run(task, joined, List.of());
  }

  @Override
  public Write.Staged runShuffled(int task, List<byte[]> received) throws IOException {
    return run(task, Map.of(), received);
  }

  private Write.Staged run(int task, Map<MappingTable, Lookup> joined, List<byte[]> received)
      throws IOException {
    if (job.format().isScript()) {
      return new Write.Staged(new ArrayList<>(writeScript(received)));
    }
    PartLayout.Part part = layout.part(task);
    if (part.tableIndex() != tableIndex) {
      tableIndex = part.tableIndex();
      keptEncoder = null;
      keptFiles = null;
    }
    TableSlice table = job.tables().get(tableIndex);
    Arrangement arrangement = arrangements.of(tableIndex).orElse(null);
    int threads =
        threadsFor(
            task,
            arrangement == null
                ? part.rows().count()
                : arrangement.share(part.index()) * table.rows().count());
    try (EncoderMemory memory = new EncoderMemory(job.format(), table, threads)) {
      if (arrangement != null) {
        keptFiles = keptFiles != null ? keptFiles : filesOf(arrangement);
        return new Write.Staged(
            new ArrayList<>(
                stage(task, keptFiles.of(tableIndex, part.index(), received, threads), threads)));
      }
      FileEncoder encoder =
          keptEncoder != null
              ? keptEncoder
              : new FileEncoder(new TableGenerator(table, resources, joined, copies), job.format());
      keptEncoder = memory.isAmple() ? encoder : null;
      return new Write.Staged(
          new ArrayList<>(
              committer.stage(task, sink -> encoder.writeFile(part.rows(), threads, sink))));
    }
  }

  private List<DataFile> stage(int task, List<ArrangedFiles.File> files, int threads)
      throws IOException {
    Function<ArrangedFiles.File, Committer.Content> content =
        file -> sink -> file.encoder().writeFile(file.positions(), threads, sink);
    PartLayout.TableParts table = layout.tables().get(tableIndex);
    if (job.tables().get(tableIndex).partitionBy().isEmpty()) {
      return committer.stage(task, content.apply(files.get(0)));
    }
    String extension = job.format().container().extension();
    return committer.stage(
        task,
        files.stream()
            .map(file ->
                new Committer.PartitionFile(
                    file.folder() + table.counts().partName(file.index()) + extension,
                    content.apply(file)))
            .toList());
  }

  private List<DataFile> writeScript(List<byte[]> received) throws IOException {
    List<TableGenerator> tables =
        IntStream.range(0, job.tables().size())
            .mapToObj(i ->
                arrangements
                    .of(i)
                    .map(table -> filesOf(table).sorted(i, received, cores))
                    .orElseGet(() -> new TableGenerator(job.tables().get(i), resources)))
            .toList();
    return committer.stage(0, sink -> FileEncoder.writeStream(tables, job.format(), cores, sink));
  }

  private ArrangedFiles filesOf(Arrangement table) {
    return new ArrangedFiles(
        table, job.format(), slice -> new TableGenerator(slice, resources, Map.of(), copies));
  }

  /**
   * A task that is much of the job takes as many of the cores, and those of the last round share
   * all.
   */
  private int threadsFor(int task, double rows) {
    int lastRound = layout.parts() > cores ? layout.parts() % cores : 0;
    return (int)
        Math.max(
            task >= layout.parts() - lastRound ? cores / lastRound : 1,
            Math.round(rows / allRows * cores));
  }
}
