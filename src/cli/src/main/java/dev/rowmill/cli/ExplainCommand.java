package dev.rowmill.cli;

import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.write.SizeEstimate;
import dev.rowmill.report.ColumnPlans;
import dev.rowmill.report.TextTable;
import dev.rowmill.spec.Quantities;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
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
    BeamOptions beam = beamIfNamed();
    Locator locator = new Locator(hadoop, beam);
    Request request = request(locator);
    request.checkFormat();
    int copies = MappingOptions.copies(beam);
    MappingPlanner planner = mapping.planner(beam);
    Mappings mappings = mapping.choose(request.selections(), beam);
    List<Integer> parts =
        isInParts().test(request.format())
            ? folder.plan(request, mappings).division().shares().stream()
                .map(share -> share.cut().parts())
                .toList()
            : Collections.nCopies(request.selections().size(), 1);
    double[] bytes =
        IntStream.range(0, parts.size())
            .parallel()
            .mapToDouble(
                i ->
                    SizeEstimate.bytes(request.selections().get(i), request.format(), parts.get(i)))
            .toArray();

    StringBuilder text = new StringBuilder();
    for (int i = 0; i < parts.size(); i++) {
      Selection selection = request.selections().get(i);
      text.append(
          TextTable.line(
              selection.tableName() + ": " + size(selection.rows().count(), parts.get(i), bytes[i]),
              lineWidth()));
      text.append(
              ColumnPlans.of(
                      selection,
                      (table, ofWeights) -> planner.explain(table, mappings, copies, ofWeights))
                  .render(lineWidth()))
          .append('\n');
    }
    text.append("Total: ")
        .append(
            size(
                Selection.rowsOf(request.selections()),
                parts.stream().mapToInt(count -> count).sum(),
                Arrays.stream(bytes).sum()))
        .append(", seed ")
        .append(request.seed());
    OptionalLong free =
        output.equals("-") ? OptionalLong.empty() : FreeSpace.at(locator.locate(output));
    free.ifPresent(
        room ->
            text.append("; ")
                .append(Arrays.stream(bytes).sum() > room ? "that is more than the " : "there are ")
                .append(Quantities.formatBytes((double) room))
                .append(" free at ")
                .append(Failures.printable(output)));
    print(text + "\n");
    return 0;
  }

  private static String size(long rows, int parts, double bytes) {
    return Outcome.counted(rows, "row")
        + " in "
        + Outcome.counted(parts, "part")
        + ", about "
        + Quantities.formatBytes(bytes);
  }
}
