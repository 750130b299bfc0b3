package dev.rowmill.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.change.History;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.internal.time.Rate;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Spec;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * When a stream's rows are sent.
 *
 * @param rates the spec, with also those rates that change no value
 * @param isLive whether each row waits for its time
 * @param startsNow whether the spec's start was taken from the clock, and not given
 * @param skips for some tables, how many rows to leave out at the start of their order
 */
public record Pacing(Spec rates, boolean isLive, boolean startsNow, Map<String, Long> skips)
    implements Serializable {
  private static final Duration HEAD_START = Duration.ofMillis(200);

  /**
   * Whether a rate counts the table's rows as they are written, since changes leave its row numbers
   * no time.
   */
  public static boolean isCounted(Spec spec, String table) {
    History history = History.of(spec, table);
    return spec.view().isChanges()
        || (spec.view().last() > 0 && (history.gainsRows() || history.losesRows()));
  }

  Optional<Timeline> timelineOf(String table) {
    return isCounted(rates, table) ? Optional.empty() : Timeline.of(rates, table);
  }

  /** When each of a table's rows is due; empty if all are at once. */
  Optional<Schedule> scheduleOf(TableGenerator table) {
    String name = table.slice().name();
    return Timeline.of(rates, name)
        .map(times ->
            isCounted(rates, name)
                ? new Schedule.ByCount(
                    new Rate(requireNonNull(times.paced().rate())), table.newFilter().orElse(null))
                : new Schedule.ByRow(times));
  }

  /** The rows whose times a table's are sent at. In a sorted stream, others are in their places. */
  RowRange slotsOf(TableSlice table) {
    RowRange rows = table.rows();
    return new RowRange(
        rows.from() + Math.min(rows.count(), skips.getOrDefault(table.name(), 0L)), rows.to());
  }

  /** The microseconds from the start to the first row that has a time. */
  public long firstDue(List<TableSlice> tables) {
    return tables.stream()
        .filter(table -> slotsOf(table).count() > 0)
        .flatMap(table ->
            timelineOf(table.name()).map(times -> times.timeOf(slotsOf(table).from())).stream())
        .min(Comparator.naturalOrder())
        .orElse(0L);
  }

  /** The start at which the first row is due as soon as the spec can be bound to it. */
  public Instant startFromNow(List<TableSlice> tables) {
    return Instant.now()
        .plus(HEAD_START)
        .truncatedTo(ChronoUnit.MILLIS)
        .minus(firstDue(tables), ChronoUnit.MICROS);
  }

  /**
   * The nanoTime of the start, if rows wait. A start that is given and has passed sets the values,
   * and the first row is due now.
   */
  OptionalLong origin(List<TableSlice> tables, @Nullable Instant start) {
    long first = firstDue(tables);
    long wait = start == null ? 0 : Times.micros(start) + first - Times.micros(Instant.now());
    return isLive
        ? OptionalLong.of(
            System.nanoTime()
                + TimeUnit.MICROSECONDS.toNanos((startsNow ? wait : Math.max(0, wait)) - first))
        : OptionalLong.empty();
  }
}
