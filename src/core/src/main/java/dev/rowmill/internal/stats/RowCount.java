package dev.rowmill.internal.stats;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.work.Work;
import dev.rowmill.spec.RowRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts the rows that tables with a {@code where} keep. A group is a table, and a task a stretch
 * of its rows.
 */
public record RowCount(List<TableSlice> tables, List<MappingTable> held, int cores)
    implements Work<Long, Long> {
  @Override
  public int[] groupStarts() {
    int[] starts = new int[tables.size() + 1];
    for (int i = 0; i < tables.size(); i++) {
      starts[i + 1] = starts[i] + Statistics.stretches(tables.get(i).rows(), cores);
    }
    return starts;
  }

  @Override
  public Worker<Long> newWorker(Resources resources, int unused) {
    return (task, joined) -> {
      TableSlice table = tables.get(groupOf(task));
      RowRange rows =
          table
              .rows()
              .piece(
                  task - groupStarts()[groupOf(task)], Statistics.stretches(table.rows(), cores));
      return new TableGenerator(table, resources).newFilter().orElseThrow().count(rows);
    };
  }

  @Override
  public Long merge(int group, Long one, Long other) {
    return one + other;
  }

  @Override
  public Long finish(int group, @Nullable Long all, Resources resources) {
    return requireNonNull(all);
  }
}
