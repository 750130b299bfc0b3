package dev.rowmill.cli;

import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.internal.stream.Pacing;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say when rows come, and which stretch of them to make. */
final class TimeOptions {
  @Option(
      names = "--range",
      paramLabel = "[TABLE=]FROM:TO",
      converter = RangeFlag.Reader.class,
      description =
          "Only rows FROM (included, counted from 0) to TO (excluded; default: the end); or with a rate, a span of time such as 1d:2d.")
  private List<RangeFlag> ranges = new ArrayList<>();

  @Option(
      names = "--start",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "The event time of row 0. Default with --live: now.")
  private @Nullable Instant start;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      converter = Converters.Span.class,
      description = "Only the rows of this long from the start, such as 1h.")
  private @Nullable Duration duration;

  @Option(
      names = "--live",
      description = "Write each row when its time comes. Ctrl-C ends it, and tells how to go on.")
  private boolean live;

  @Option(
      names = "--rate",
      paramLabel = "[TABLE=]N",
      converter = Converters.TableRate.class,
      description = "Rows in a second; implies --live. With no row count, the table is endless.")
  private List<Map.Entry<String, BigDecimal>> rateFlags = new ArrayList<>();

  /** The flags by table, once a spec has told which tables they mean. */
  private @Nullable Map<String, BigDecimal> rates;

  private boolean startsNow;
  private final Map<String, Long> skips = new HashMap<>();

  boolean isLive() {
    return live || hasRate();
  }

  boolean hasRate() {
    return !rateFlags.isEmpty();
  }

  boolean hasRange() {
    return !ranges.isEmpty();
  }

  /** Whether a range names its last row. */
  boolean hasClosedRowRange() {
    return ranges.stream().anyMatch(range -> !range.isSpan() && range.to() < Long.MAX_VALUE);
  }

  void refuseSkips() {
    BaseCommand.refuseIf(
        ranges.stream().anyMatch(range -> range.skip() > 0),
        "the +N of --range is for --live and Kafka");
  }

  /**
   * The spec with the start, and the rates that its values depend on. Any other rate only replays a
   * table as it is.
   */
  Spec timed(Spec spec, List<String> selected, Predicate<String> lacksRows) {
    if (rates == null) {
      rates = ratesByTable(spec, selected);
    }
    Spec paced = paced(spec);
    Set<String> withClocks =
        spec.tables().stream()
            .filter(table ->
                table.columns().stream()
                    .anyMatch(column -> column.values() instanceof Values.Clock))
            .flatMap(table -> Timeline.of(paced, table.name()).stream())
            .map(times -> times.paced().name())
            .collect(Collectors.toSet());
    Spec timed = start == null ? spec : spec.withStart(start);
    for (String name : rates.keySet()) {
      if (lacksRows.test(name)
          || withClocks.contains(name)
          || Timeline.of(spec, name).isPresent()) {
        timed = timed.withTable(paced.table(name));
      }
    }
    return timed;
  }

  Pacing pacing(Spec spec) {
    return new Pacing(paced(spec), isLive(), startsNow, Map.copyOf(skips));
  }

  /** The rows that the flags choose. Of several ranges for a table, the last counts. */
  List<TableSlice> select(BoundSpec spec, List<String> names) {
    Spec paced = paced(spec.spec());
    boolean hasSpan = ranges.stream().anyMatch(RangeFlag::isSpan);
    BaseCommand.refuseIf(
        (duration != null || hasSpan)
            && names.stream().anyMatch(name -> Pacing.isCounted(paced, name)),
        (hasSpan ? "a span of time" : "--duration")
            + " is for a table with a rate of its own, and not for one that changes; choose its batches with --batch");
    if ((live || duration != null || hasSpan)
        && names.stream().allMatch(name -> Timeline.of(paced, name).isEmpty())) {
      throw new BadRequestException(
          (hasSpan ? "a span of time" : live ? "--live" : "--duration")
              + " needs a rate; give a table one in its spec, or add --rate");
    }
    Map<String, RangeFlag> byTable = new HashMap<>();
    for (RangeFlag range : ranges) {
      if (!range.table().isEmpty() && !names.contains(range.table())) {
        throw Checks.in(Suggestions.noTable(range.table(), names), "--range");
      }
      (!range.table().isEmpty()
              ? List.of(range.table())
              : range.isSpan() ? names : List.of(DataOptions.theOne(names, "--range")))
          .forEach(name -> byTable.put(name, range));
    }
    byTable.forEach((name, range) -> skips.put(name, range.skip()));
    return names.stream()
        .map(name -> new TableSlice(spec, name, rowsOf(paced, name, byTable.get(name))))
        .toList();
  }

  /** These tables, starting now if they need a start and may have that one. */
  List<TableSlice> started(List<TableSlice> tables, boolean mayStartNow) {
    BoundSpec spec = tables.get(0).spec();
    if (mayStartNow
        && spec.spec().start() == null
        && tables.stream().anyMatch(table -> table.table().footprint().needsStart())) {
      startsNow = true;
      BoundSpec started = spec.withStart(pacing(spec.spec()).startFromNow(tables));
      return tables.stream().map(table -> table.withSpec(started)).toList();
    }
    return tables;
  }

  static void checkStart(Job job) {
    job.tables()
        .forEach(table ->
            table.checkStart("give it, as in --start 2024-01-01, or add --live to start now"));
  }

  private RowRange rowsOf(Spec paced, String name, @Nullable RangeFlag range) {
    RowRange rows =
        range == null
            ? RowRange.allOf(paced, name)
            : Checks.under("--range", () -> range.rowsOf(paced, name));
    Optional<Timeline> timeline = Timeline.of(paced, name);
    if (duration == null || timeline.isEmpty()) {
      return rows;
    }
    long end = Math.min(rows.to(), timeline.get().rowsBefore(Timeline.micros(duration)));
    BaseCommand.refuseIf(
        rows.from() > end,
        "--duration counts from the start, and ends before --range begins; give the range an end in its place");
    return new RowRange(rows.from(), end);
  }

  private Spec paced(Spec spec) {
    for (Map.Entry<String, BigDecimal> rate :
        Objects.requireNonNullElse(rates, Map.<String, BigDecimal>of()).entrySet()) {
      spec = spec.withTable(spec.table(rate.getKey()).withRate(rate.getValue()));
    }
    return spec;
  }

  private Map<String, BigDecimal> ratesByTable(Spec spec, List<String> selected) {
    Map<String, BigDecimal> byTable = new LinkedHashMap<>();
    for (Map.Entry<String, BigDecimal> flag : rateFlags) {
      for (String name :
          flag.getKey().isEmpty()
              ? unnamedTargets(spec, selected)
              : List.of(Checks.under("--rate", () -> spec.table(flag.getKey())).name())) {
        BaseCommand.refuseIf(
            byTable.put(name, flag.getValue()) != null, "--rate is given twice for " + name);
      }
    }
    return byTable;
  }

  /** The one table that has a rate; if none has, each that does not come with its parent. */
  private static List<String> unnamedTargets(Spec spec, List<String> selected) {
    List<String> withRates =
        selected.stream().filter(name -> spec.table(name).rate() != null).toList();
    BaseCommand.refuseIf(
        withRates.size() > 1,
        "several tables have a rate; name one of "
            + String.join(", ", withRates)
            + ", as in --rate TABLE=N");
    return !withRates.isEmpty()
        ? withRates
        : selected.stream()
            .filter(name ->
                !(spec.table(name).growth() instanceof Growth.PerParent per
                    && selected.contains(per.parent())))
            .toList();
  }
}
