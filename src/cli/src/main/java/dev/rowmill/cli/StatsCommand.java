package dev.rowmill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.input.Location;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.stats.ColumnStats;
import dev.rowmill.internal.stats.Statistics;
import dev.rowmill.internal.stats.Summary;
import dev.rowmill.report.StatsJson;
import dev.rowmill.report.StatsPage;
import dev.rowmill.report.StatsText;
import dev.rowmill.report.TableStats;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Counts what generate would write. */
@Command(
    name = "rowmill stats",
    description =
        "Counts each column's exact statistics and each reference's join, without writing data. Takes the arguments of generate.%n")
final class StatsCommand extends JobCommand {
  /** Of one task's counts on a cluster, whose workers' heaps are not known here. */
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
    BeamOptions beam = beamIfNamed();
    Locator locator = new Locator(hadoop, beam);
    Request request = request(locator);
    Location pageFile = page == null ? null : Location.parse(page);
    if (pageFile != null) {
      request.guardInputsFrom(pageFile);
    }
    if (mapping.forcesJoin()) {
      throw new BadRequestException("stats has no join; leave out --mapping join");
    }
    BeamOptions runner = folder.runner == null && otherOptions.isEmpty() ? null : beam;
    boolean here = runner == null || runner.isEmbedded();
    Mappings mappings = mapping.choose(request.selections(), runner);
    long memory =
        here
            ? Math.min(
                MAX_TASK_BYTES,
                Runtime.getRuntime().maxMemory()
                    / 4
                    / (Runtime.getRuntime().availableProcessors() + 1))
            : CLUSTER_TASK_BYTES;
    Statistics statistics = new Statistics(request.selections(), mappings, memory);
    List<List<ColumnStats>> columns =
        statistics.collect(Work.run(statistics, Summary.class, mappings.held(), runner, locator));
    List<TableStats> tables =
        IntStream.range(0, columns.size())
            .mapToObj(i -> new TableStats(request.selections().get(i), columns.get(i)))
            .toList();
    if (page != null && pageFile != null) {
      try (Destination file = Destination.file(page, pageFile)) {
        ByteSink.to(file.channel())
            .accept(ByteBuffer.wrap(StatsPage.of(tables).getBytes(UTF_8)), 0);
        file.finish();
      }
    }
    print(json ? StatsJson.of(tables) : StatsText.of(tables, lineWidth()));
    return 0;
  }
}
