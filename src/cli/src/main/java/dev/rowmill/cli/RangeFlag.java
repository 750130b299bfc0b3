package dev.rowmill.cli;

import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;

/**
 * One --range: of rows, or of time from the start.
 *
 * @param table or empty, for every table
 * @param to excluded; or the greatest long, for the table's end
 * @param skip how many of those rows a stream leaves out, in their order
 * @param isSpan whether the ends are microseconds
 * @param mayBeMinutes whether an end has the m that means millions here, and minutes in a span
 */
record RangeFlag(
    String table, long from, long to, long skip, boolean isSpan, boolean mayBeMinutes) {
  private static final Pattern DURATION =
      Pattern.compile("(?i)P.*|.*\\d ?(us|µs|ms|mi.*|mo.*|m ?\\d.*|[shdwy].*)");

  static final class Reader implements Converters.Checked<RangeFlag> {
    @Override
    public RangeFlag parse(String text) {
      Map.Entry<String, String[]> named =
          Converters.ofTable(text, range -> range.split("(?<![eE])\\+", 2));
      String[] rangeAndSkip = named.getValue();
      List<String> ends = List.of(rangeAndSkip[0].split(":", -1));
      if (ends.size() != 2 || ends.get(0).isEmpty()) {
        throw new BadRequestException(
            "expected FROM:TO, as in 1000:2000, 1000: or 1d:2d, but got '" + text + "'");
      }
      boolean isSpan = ends.stream().anyMatch(DURATION.asMatchPredicate());
      ToLongFunction<String> read =
          end -> isSpan ? Timeline.micros(Times.fixedDuration(end)) : Quantities.parseCount(end);
      long from = read.applyAsLong(ends.get(0));
      long to = ends.get(1).isEmpty() ? Long.MAX_VALUE : read.applyAsLong(ends.get(1));
      BaseCommand.refuseIf(isSpan && from > to, "'" + text + "' ends before it starts");
      RowRange checked = new RowRange(from, to);
      return new RangeFlag(
          named.getKey(),
          checked.from(),
          checked.to(),
          rangeAndSkip.length > 1 ? Quantities.parseCount(rangeAndSkip[1]) : 0,
          isSpan,
          !isSpan && ends.stream().anyMatch(end -> end.endsWith("m")));
    }
  }

  /** The rows of a table with no rate all come at the start. */
  RowRange rowsOf(Spec spec, String name) {
    Optional<Timeline> timeline = Timeline.of(spec, name);
    RowRange all = RowRange.allOf(spec, name);
    if (isSpan) {
      return timeline
          .map(times -> times.rowsIn(from, to))
          .orElse(from == 0 && to > 0 ? all : new RowRange(0, 0));
    }
    BaseCommand.refuseIf(
        mayBeMinutes && timeline.isPresent(),
        "m could mean minutes or millions of rows; write 5min or 5M");
    return new Selection(spec, name, new RowRange(from, to == Long.MAX_VALUE ? all.to() : to))
        .rows();
  }
}
