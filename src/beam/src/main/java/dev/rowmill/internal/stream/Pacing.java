package dev.rowmill.internal.stream;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.spec.Spec;
import java.io.Serializable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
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
 */
public record Pacing(Spec rates, boolean isLive, boolean startsNow) implements Serializable {
  Optional<Timeline> timelineOf(String table) {
    return Timeline.of(rates, table);
  }

  /** The microseconds from the start to the first row that has a time. */
  public long firstDue(List<TableSlice> tables) {
    return tables.stream()
        .filter(table -> table.rows().count() > 0)
        .flatMap(table ->
            timelineOf(table.name()).map(times -> times.timeOf(table.rows().from())).stream())
        .min(Comparator.naturalOrder())
        .orElse(0L);
  }

  /** The start at which the first row is due now. */
  public Instant startFromNow(List<TableSlice> tables) {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS).minus(firstDue(tables), ChronoUnit.MICROS);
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
