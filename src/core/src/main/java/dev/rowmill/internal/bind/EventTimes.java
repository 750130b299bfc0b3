package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The nodes of one table's clocks. */
final class EventTimes {
  private final Scope scope;
  private final Timeline timeline;
  private final Node onTime;
  private final Map<String, Node> byClock = new HashMap<>();

  EventTimes(Scope scope, Timeline timeline) {
    this.scope = scope;
    this.timeline = timeline;
    onTime = timeline.times(scope);
  }

  static Stream<Column> clocksOf(Table table) {
    return table.columns().stream().filter(column -> column.values() instanceof Values.Clock);
  }

  /** The timestamps of a clock. A spec with no start is refused before any row is made. */
  Node clock(Column column) {
    Instant given = scope.binder.spec.start();
    long start = given == null ? 0 : Times.micros(given);
    ScalarType type = ScalarType.timestamp(ScalarType.TIMESTAMP_SCALE);
    long last = start + Math.max(0, timeline.end() - 1);
    if (BigDecimal.valueOf(last, ScalarType.TIMESTAMP_SCALE).compareTo(type.greatest()) > 0) {
      throw new BadRequestException(
          "from this start and at this rate, the clock would pass the year 9999");
    }
    Node offsets = offsets(column);
    return new Call(
        new NumberVector(type, ScalarType.TIMESTAMP_SCALE, start, last, 0),
        offsets.traits(),
        List.of(offsets),
        Footprint::expectStart,
        (frame, out) -> {
          long[] from = frame.longs(offsets);
          long[] times = ((NumberVector) out).unscaled();
          return count -> {
            for (int i = 0; i < count; i++) {
              times[i] = start + from[i];
            }
          };
        });
  }

  /** The earliest time from the start that any clock of the row shows. */
  Node earliest() {
    return clocksOf(scope.table)
        .map(this::offsets)
        .distinct()
        .reduce((one, other) ->
            Call.keys(
                Traits.NONE,
                List.of(one, other),
                (in, out, count) -> {
                  for (int i = 0; i < count; i++) {
                    out[i] = Math.min(in[0][i], in[1][i]);
                  }
                }))
        .orElse(onTime);
  }

  private Node offsets(Column column) {
    Values.Clock clock = (Values.Clock) column.values();
    return clock.lateShare() == 0
        ? onTime
        : byClock.computeIfAbsent(column.name(), unused -> late(clock, scope.bitsOf(column)));
  }

  /** No row is earlier than the start, so that it always has a parent. */
  private Node late(Values.Clock clock, RandomBits bits) {
    RandomBits choices = bits.fork("late");
    RandomBits delays = bits.fork("delays");
    long lateBelow = (long) (clock.lateShare() * 0x1p62);
    long most = Timeline.micros(clock.lateMax());
    return Call.keys(
        Traits.NONE,
        List.of(RowNumber.NODE, onTime),
        (in, out, count) -> {
          for (int i = 0; i < count; i++) {
            long time = in[1][i];
            boolean isLate = choices.at(in[0][i]) >>> 2 < lateBelow && time > 0;
            out[i] =
                isLate
                    ? time - 1 - Unsigned.multiplyHigh(delays.at(in[0][i]), Math.min(most, time))
                    : time;
          }
        });
  }
}
