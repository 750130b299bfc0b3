package dev.rowmill.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.distribution.ChildCounts;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.time.Rate;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * When the rows of a table are due, in microseconds from the start: at its own rate, or each with
 * its ancestor that has one. Not thread-safe.
 */
public final class Timeline {
  private final Table paced;
  private final Rate rate;

  /** For each generation from the table up to the one with the rate, its rows per parent. */
  private final List<ChildCounts> generations = new ArrayList<>();

  private final long end;

  private Timeline(Spec spec, List<Table> lineage) {
    paced = lineage.get(lineage.size() - 1);
    rate = new Rate(requireNonNull(paced.rate()));
    if (!rate.canTime(paced.rows())) {
      throw new BadRequestException(
          "at this rate, the rows of " + paced.name() + " would take more than 70,000 years");
    }
    end = paced.rows() == 0 ? 0 : rate.timeOf(paced.rows() - 1) + 1;
    for (Table child : lineage.subList(0, lineage.size() - 1)) {
      generations.add(
          ChildCounts.of(
                  (Growth.PerParent) child.growth(), RandomBits.of(spec.seed()).fork(child.name()))
              .get());
    }
  }

  /** Empty for a table with no rate, whose rows all exist from the start. */
  public static Optional<Timeline> of(Spec spec, String tableName) {
    List<Table> lineage = new ArrayList<>(List.of(spec.table(tableName)));
    for (Table table = lineage.get(0); table.rate() == null; lineage.add(table)) {
      if (!(table.growth() instanceof Growth.PerParent per)
          || lineage.size() > spec.tables().size()) {
        return Optional.empty();
      }
      table = spec.table(per.parent());
    }
    return Optional.of(new Timeline(spec, lineage));
  }

  public static boolean isEndless(Spec spec, String tableName) {
    return of(spec, tableName)
        .filter(times -> times.paced.growth() instanceof Growth.Endless)
        .isPresent();
  }

  /** The table that has the rate. */
  public Table paced() {
    return paced;
  }

  /** The time just after the last row's. */
  public long end() {
    return end;
  }

  public long timeOf(long row) {
    long[] rows = {row};
    for (ChildCounts counts : generations) {
      counts.locate(rows.clone(), 1, rows, new long[1]);
    }
    return rate.timeOf(rows[0]);
  }

  public long rowsBefore(long time) {
    long rows = time >= end ? paced.rows() : rate.rowsBefore(Math.max(0, time));
    for (int i = generations.size() - 1; i >= 0; i--) {
      rows = generations.get(i).rowsOf(rows);
    }
    return rows;
  }

  /** The rows of a span of time, whose end is excluded. */
  public RowRange rowsIn(long from, long to) {
    return new RowRange(rowsBefore(from), rowsBefore(to));
  }

  /** A duration, rounded up; or as many microseconds as a long can count. */
  public static long micros(Duration time) {
    long whole = TimeUnit.MICROSECONDS.convert(time);
    return whole == Long.MAX_VALUE || time.truncatedTo(ChronoUnit.MICROS).equals(time)
        ? whole
        : whole + 1;
  }

  /** The node of each row's time. */
  Node times(Scope scope) {
    Node rows =
        generations.isEmpty() ? RowNumber.NODE : scope.ancestry().ancestors(generations.size());
    return Call.keys(
        Traits.SORTED,
        List.of(rows),
        (in, out, count) -> {
          for (int i = 0; i < count; i++) {
            out[i] = rate.timeOf(in[0][i]);
          }
        });
  }
}
