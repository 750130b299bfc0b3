package dev.rowmill.internal.stats;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.work.Work;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Counts every written column of scalars. A group is one pass over one column, and a task a stretch
 * of its rows.
 */
public final class Statistics implements Work<PartialCounts, Summary> {
  private static final long serialVersionUID = 1;

  /**
   * A task is worth starting for the fewest rows, and a cluster gets more tasks beyond the most.
   */
  private static final long MIN_TASK_ROWS = 1 << 18;

  private static final long MAX_TASK_ROWS = 1 << 28;
  private static final int MAX_TASKS = 1 << 16;

  private record Pass(CountPlan plan, int number) implements Serializable {}

  private final List<TableSlice> tables;
  private final int cores = Runtime.getRuntime().availableProcessors();
  private final List<Pass> passes = new ArrayList<>();
  private final List<MappingTable> held;
  private final int[] groupStarts;

  /**
   * Columns that read a table which is not among the held ones are left out. {@code memory} is that
   * of one task's counts.
   */
  public Statistics(List<TableSlice> tables, Mappings mappings, long memory) {
    this.tables = tables;
    held = mappings.held();
    for (TableSlice slice : tables) {
      if (new Footprint(List.of(slice.table().filter()))
          .tables()
          .anyMatch(mappings.joined()::contains)) {
        throw new BadRequestException(
            "the rows of "
                + slice.name()
                + " depend on a file that does not fit --mapping-memory; raise that");
      }
      TableGenerator table = TableGenerator.forMeasuring(slice);
      for (BoundColumn column : scalars(slice)) {
        if (column.footprint().tables().noneMatch(mappings.joined()::contains)) {
          CountPlan plan = CountPlan.of(table, column, memory);
          IntStream.range(0, plan.passes()).forEach(number -> passes.add(new Pass(plan, number)));
        }
      }
    }
    groupStarts = new int[passes.size() + 1];
    for (int group = 0; group < passes.size(); group++) {
      groupStarts[group + 1] = groupStarts[group] + tasks(passes.get(group).plan());
    }
  }

  @Override
  public int[] groupStarts() {
    return groupStarts;
  }

  @Override
  public List<MappingTable> held() {
    return held;
  }

  @Override
  public double shuffledBytes() {
    return passes.stream()
        .map(Pass::plan)
        .mapToDouble(plan -> tasks(plan) * plan.bytes() / plan.passes())
        .sum();
  }

  @Override
  public Worker<PartialCounts> newWorker(Resources resources, int unused) {
    Map<String, TableGenerator> generators = new HashMap<>();
    return (number, joined) -> {
      Pass pass = passes.get(groupOf(number));
      TableSlice table = pass.plan().table();
      int task = number - groupStarts[groupOf(number)];
      int ownTasks = stretches(table.rows());
      RowRange rows = task < ownTasks ? table.rows() : pass.plan().parentRows().orElseThrow();
      return new PartialCounts(
          pass.plan(),
          pass.number(),
          generators.computeIfAbsent(table.name(), name -> new TableGenerator(table, resources)),
          rows.piece(task < ownTasks ? task : task - ownTasks, stretches(rows)),
          task >= ownTasks);
    };
  }

  @Override
  public PartialCounts merge(int group, PartialCounts one, PartialCounts other) {
    return one.add(other, passes.get(group).plan().order());
  }

  @Override
  public Summary finish(int group, @Nullable PartialCounts all, Resources resources) {
    return requireNonNull(all)
        .summarize(passes.get(group).plan(), passes.get(group).number(), resources);
  }

  /** For each slice its columns, from the results of all groups. */
  public List<List<ColumnStats>> collect(List<Summary> results) {
    Map<List<String>, List<Integer>> groups =
        IntStream.range(0, passes.size())
            .boxed()
            .collect(
                Collectors.groupingBy(group ->
                    List.of(
                        passes.get(group).plan().table().name(),
                        passes.get(group).plan().column())));
    return tables.stream()
        .map(table ->
            scalars(table).stream()
                .map(column ->
                    collect(
                        column,
                        groups.getOrDefault(List.of(table.name(), column.name()), List.of()),
                        results))
                .toList())
        .toList();
  }

  private ColumnStats collect(BoundColumn column, List<Integer> groups, List<Summary> results) {
    if (groups.isEmpty()) {
      return new ColumnStats(
          column, Bins.NONE, null, Optional.of("its file does not fit --mapping-memory"));
    }
    CountPlan plan = passes.get(groups.get(0)).plan();
    return new ColumnStats(
        column,
        plan.bins(),
        groups.stream().map(results::get).reduce((a, b) -> a.plus(b, plan.order())).orElseThrow(),
        Optional.of(
                "counting its values in this much memory would take more than "
                    + CountPlan.MAX_PASSES
                    + " passes")
            .filter(unused -> plan.method() == CountPlan.Method.ENDS_ONLY));
  }

  private static List<BoundColumn> scalars(TableSlice table) {
    return table.table().columns().values().stream()
        .filter(column -> column.node().shape() instanceof ScalarVector && column.lines().isEmpty())
        .toList();
  }

  private int tasks(CountPlan plan) {
    return stretches(plan.table().rows()) + plan.parentRows().map(this::stretches).orElse(0);
  }

  private int stretches(RowRange range) {
    return stretches(range, cores);
  }

  static int stretches(RowRange range, int cores) {
    long rows = range.count();
    return (int)
        Math.min(
            MAX_TASKS, Math.max(rows / MAX_TASK_ROWS + 1, Math.min(cores, rows / MIN_TASK_ROWS)));
  }
}
