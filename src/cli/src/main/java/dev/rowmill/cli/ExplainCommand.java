package dev.rowmill.cli;

import static java.util.Objects.requireNonNull;

import dev.rowmill.cli.report.ChangeText;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.input.Parallel;
import dev.rowmill.internal.job.Arrangements;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Planner;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.order.Arrangement;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.write.ArrangedSize;
import dev.rowmill.internal.write.SizeEstimate;
import dev.rowmill.report.ColumnPlans;
import dev.rowmill.report.TextTable;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.SortKey;
import dev.rowmill.spec.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

/** Tells what generate would do. */
@Command(
    name = "rowmill explain",
    description =
        "Shows each table's rows, parts and size, and how each column is made. Takes the arguments of generate.%n")
final class ExplainCommand extends JobCommand {
  @Override
  int run() throws IOException {
    Locator locator = locator();
    Job asked = jobToDescribe(locator, true);
    Job job =
        new Job(
            asked.tables().stream()
                .map(table -> table.isEndless() ? firstHour(table) : table)
                .toList(),
            asked.format(),
            asked.sink(),
            asked.patterns());
    job.checkFormat();
    Planner planner =
        mapping.planner(
            writesFolder() ? locator.beam().ifRunnerWritesFolders() : locator.beam().ifNamed());
    Mappings mappings = planner.mappings(job);
    Arrangements arranged = new Arrangements(job, job.sink().layout(job, mappings), mappings);
    PartLayout layout = arranged.layout();
    IntUnaryOperator files =
        i -> arranged.of(i).map(Arrangement::files).orElse(layout.tables().get(i).counts().parts());
    List<Double> sizes =
        Parallel.map(
            job.tables().size(),
            i ->
                ArrangedSize.bytes(
                    job.tables().get(i), job.format(), layout.tables().get(i).counts().parts()));
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < sizes.size(); i++) {
      TableSlice table = job.tables().get(i);
      text.append(
          TextTable.line(
              table.name()
                  + ": "
                  + about(List.of(table))
                  + size(SizeEstimate.rows(table), files.applyAsInt(i), sizes.get(i)),
              Console.lineWidth()));
      if (job.spec().hasChanges()) {
        text.append(TextTable.line(ChangeText.plan(table), Console.lineWidth()));
      }
      if (table.table().isFiltered() && table.view().last() == 0) {
        String where = table.table().definition().where();
        text.append(
            TextTable.line(
                "of "
                    + Outcome.counted(table.rows().count(), "row")
                    + ", those "
                    + (where == null ? "whose parent is kept" : "where " + where),
                Console.lineWidth()));
      }
      boolean isEndless = asked.tables().get(i).isEndless();
      Timeline.of(data.time.pacing(job.spec()).rates(), table.name())
          .ifPresent(times ->
              text.append(
                  TextTable.line(pace(table, times.paced(), isEndless), Console.lineWidth())));
      order(table, arranged.of(i))
          .ifPresent(line -> text.append(TextTable.line(line, Console.lineWidth())));
      text.append(
              ColumnPlans.of(
                      table,
                      (used, ofWeights) ->
                          planner
                              .mapping()
                              .explain(used, mappings, planner.sideInputCopies(), ofWeights))
                  .render(Console.lineWidth()))
          .append('\n');
    }
    double bytes = sizes.stream().mapToDouble(size -> size).sum();
    text.append("Total: ")
        .append(about(job.tables()))
        .append(
            size(
                SizeEstimate.rows(job.tables()),
                IntStream.range(0, sizes.size()).map(files).sum(),
                bytes))
        .append(", seed ")
        .append(job.spec().seed());
    OptionalLong free =
        output.equals("-") || isKafka()
            ? OptionalLong.empty()
            : FreeSpace.at(job.sink().location());
    free.ifPresent(room ->
        text.append("; ")
            .append(bytes > room ? "that is more than the " : "there are ")
            .append(Quantities.formatBytes((double) room))
            .append(" free at ")
            .append(Failures.printable(output)));
    console.print(text + "\n");
    return 0;
  }

  private static TableSlice firstHour(TableSlice endless) {
    Timeline times = Timeline.of(endless.spec().spec(), endless.name()).orElseThrow();
    long from = endless.rows().from();
    return endless.withRows(
        new RowRange(
            from, times.rowsBefore(times.timeOf(from) + Timeline.micros(Duration.ofHours(1)))));
  }

  private static String pace(TableSlice table, Table paced, boolean isEndless) {
    return (isEndless ? "that is one hour of an endless table, " : "")
        + (paced.name().equals(table.name()) ? "at " : "with the rows of " + paced.name() + " at ")
        + String.format(
            Locale.ROOT,
            "%,." + requireNonNull(paced.rate()).scale() + "f rows a second",
            paced.rate());
  }

  /** A table's partitions and order, and what they take. */
  private static Optional<String> order(TableSlice table, Optional<Arrangement> arrangement) {
    List<SortKey> orderBy = table.table().definition().orderBy();
    Optional<Arrangement> shuffled = arrangement.filter(Arrangement::isShuffled);
    List<String> what = new ArrayList<>();
    if (!table.partitionBy().isEmpty()) {
      what.add(
          (shuffled.isPresent() ? "at least " : "")
              + Outcome.counted(arrangement.orElseThrow().partitions(), "partition")
              + " by "
              + String.join(", ", table.partitionBy()));
    }
    if (!orderBy.isEmpty()) {
      what.add(
          "ordered by "
              + orderBy.stream().map(SortKey::toString).collect(Collectors.joining(", ")));
    }
    String how =
        shuffled
            .map(rows ->
                "row numbers are grouped by key, about "
                    + Quantities.formatBytes(rows.shuffledBytes()))
            .orElse("the keys rise with the row, so nothing is shuffled");
    return what.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", what) + ": " + how);
  }

  private static String about(List<TableSlice> tables) {
    return tables.stream().anyMatch(table -> table.table().isFiltered()) ? "about " : "";
  }

  private static String size(long rows, int parts, double bytes) {
    return Outcome.counted(rows, "row")
        + " in "
        + Outcome.counted(parts, "part")
        + ", about "
        + Quantities.formatBytes(bytes);
  }
}
