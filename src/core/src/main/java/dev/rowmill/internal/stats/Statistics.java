package dev.rowmill.internal.stats;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.generate.Resources;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.plan.MapReduce;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Counts every written column of scalars. A group is one pass over one column, and a task a stretch
 * of its rows.
 */
public final class Statistics implements MapReduce<Counts, Summary> {
  private static final long serialVersionUID = 1;

  /**
   * A task is worth starting for the fewest rows, and a cluster gets more tasks beyond the most.
   */
  private static final long MIN_TASK_ROWS = 1 << 18;

  private static final long MAX_TASK_ROWS = 1 << 28;
  private static final int MAX_TASKS = 1 << 16;

  private record Pass(Counting counting, int number) implements Serializable {}

  private final List<Selection> selections;
  private final int cores = Runtime.getRuntime().availableProcessors();
  private final List<Pass> passes = new ArrayList<>();

  /**
   * Columns that read a table which is not among the held ones are left out. {@code memory} is that
   * of one task's counts.
   */
  public Statistics(List<Selection> selections, Mappings mappings, long memory) {
    this.selections = selections;
    for (Selection selection : selections) {
      TableGenerator table = TableGenerator.forMeasuring(selection);
      for (String name : scalars(table)) {
        if (Collections.disjoint(table.usesOf(name).lookupsPerRow().keySet(), mappings.joined())) {
          Counting counting = Counting.of(table, name, memory);
          IntStream.range(0, counting.passes())
              .forEach(number -> passes.add(new Pass(counting, number)));
        }
      }
    }
  }

  @Override
  public int groups() {
    return passes.size();
  }

  @Override
  public int tasks(int group) {
    Counting counting = passes.get(group).counting();
    return stretches(counting.table()) + counting.parentToRead().map(this::stretches).orElse(0);
  }

  @Override
  public double shuffledBytes() {
    return IntStream.range(0, groups())
        .mapToDouble(
            group ->
                tasks(group)
                    * passes.get(group).counting().bytes()
                    / passes.get(group).counting().passes())
        .sum();
  }

  @Override
  public Counts map(int group, int task, Resources resources) {
    Counting counting = passes.get(group).counting();
    boolean ofParent = task >= stretches(counting.table());
    Selection table = ofParent ? counting.parentToRead().orElseThrow() : counting.table();
    RowRange rows =
        table.rows().piece(ofParent ? task - stretches(counting.table()) : task, stretches(table));
    return new Counts(
        counting, passes.get(group).number(), table.withRows(rows), ofParent, resources);
  }

  @Override
  public Summary reduce(int group, Iterator<Counts> partials, Resources resources) {
    return Counts.sum(
        passes.get(group).counting(), passes.get(group).number(), partials, resources);
  }

  /** For each selection its columns, from the results of all groups. */
  public List<List<ColumnStats>> collect(List<Summary> results) {
    Map<List<String>, List<Integer>> groups =
        IntStream.range(0, passes.size())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    group ->
                        List.of(
                            passes.get(group).counting().table().tableName(),
                            passes.get(group).counting().column())));
    List<List<ColumnStats>> tables = new ArrayList<>();
    for (Selection selection : selections) {
      TableGenerator table = new TableGenerator(selection);
      tables.add(
          scalars(table).stream()
              .map(
                  name ->
                      collect(
                          table,
                          name,
                          groups.getOrDefault(List.of(selection.tableName(), name), List.of()),
                          results))
              .toList());
    }
    return tables;
  }

  private ColumnStats collect(
      TableGenerator table, String name, List<Integer> groups, List<Summary> results) {
    ScalarVector like = (ScalarVector) requireNonNull(table.columns().get(name));
    if (groups.isEmpty()) {
      return new ColumnStats(
          name, like, null, Bins.NONE, null, Optional.of("its file does not fit --mapping-memory"));
    }
    Counting counting = passes.get(groups.get(0)).counting();
    return new ColumnStats(
        name,
        like,
        counting.reference(),
        counting.bins(),
        groups.stream()
            .map(results::get)
            .reduce((a, b) -> a.plus(b, new ValueOrder(like)))
            .orElseThrow(),
        Optional.of(
                "counting its values in this much memory would take more than "
                    + Counting.MAX_PASSES
                    + " passes")
            .filter(unused -> counting.way() == Counting.Way.ENDS_ONLY));
  }

  private static List<String> scalars(TableGenerator table) {
    return table.columns().entrySet().stream()
        .filter(column -> column.getValue() instanceof ScalarVector && !column.getKey().isEmpty())
        .map(Map.Entry::getKey)
        .toList();
  }

  private int stretches(Selection table) {
    long rows = table.rows().count();
    return (int)
        Math.min(
            MAX_TASKS, Math.max(rows / MAX_TASK_ROWS + 1, Math.min(cores, rows / MIN_TASK_ROWS)));
  }
}
