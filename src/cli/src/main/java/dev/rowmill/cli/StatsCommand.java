package dev.rowmill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.stats.ColumnStats;
import dev.rowmill.internal.stats.RowCount;
import dev.rowmill.internal.stats.Statistics;
import dev.rowmill.internal.stats.Summary;
import dev.rowmill.internal.storage.Draft;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.report.StatsJson;
import dev.rowmill.report.StatsPage;
import dev.rowmill.report.StatsText;
import dev.rowmill.report.TableStats;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Counts what generate would write. */
@Command(
    name = "rowmill stats",
    description =
        "Counts each column's exact statistics and each reference's join, without writing data. Takes the arguments of generate.%n")
final class StatsCommand extends JobCommand {
  /** The memory of one task's counts on a cluster, whose heaps are not known here. */
  private static final long CLUSTER_TASK_BYTES = 64_000_000;

  private static final long MAX_TASK_BYTES = 1_000_000_000;

  @Option(names = "--json", description = "Print JSON in place of text.")
  private boolean json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write a page with a diagram, plots and sample rows.")
  private @Nullable String page;

  @Override
  int run() throws IOException {
    Locator locator = locator();
    Location pageFile = page == null ? null : locator.locateLocal(page);
    Job job = jobToDescribe(locator, data.time.isLive());
    job.refuseEndless("counting");
    TimeOptions.checkStart(job);
    if (pageFile != null) {
      job.guardInputsFrom(pageFile);
    }
    refuseIf(mapping.forcesJoin(), "stats has no join; leave out --mapping join");
    BeamOptions runner = locator.beam().ifNamed();
    boolean here = runner == null || runner.isEmbedded();
    Mappings mappings = mapping.planner(runner).mappings(job);
    long memory =
        here
            ? Math.min(
                MAX_TASK_BYTES,
                Runtime.getRuntime().maxMemory()
                    / 4
                    / (Runtime.getRuntime().availableProcessors() + 1))
            : CLUSTER_TASK_BYTES;
    Statistics statistics = new Statistics(job.tables(), mappings, memory);
    List<List<ColumnStats>> columns =
        statistics.collect(executor(runner, locator).run(statistics, Summary.class));
    List<TableSlice> filtered =
        job.tables().stream().filter(table -> table.table().isFiltered()).toList();
    Iterator<Long> kept =
        filtered.isEmpty()
            ? Collections.emptyIterator()
            : executor(runner, locator)
                .run(
                    new RowCount(
                        filtered, mappings.held(), Runtime.getRuntime().availableProcessors()),
                    Long.class)
                .iterator();
    List<TableStats> tables = new ArrayList<>();
    for (TableSlice table : job.tables()) {
      tables.add(
          new TableStats(
              table,
              table.table().isFiltered() ? kept.next() : table.rows().count(),
              columns.get(tables.size())));
    }
    if (pageFile != null) {
      try (Draft file = Storage.at(pageFile).draft()) {
        ByteSink.to(file.channel())
            .accept(ByteBuffer.wrap(StatsPage.of(tables).getBytes(UTF_8)), 0);
        file.publish();
      }
    }
    console.print(json ? StatsJson.of(tables) : StatsText.of(tables, Console.lineWidth()));
    return 0;
  }
}
