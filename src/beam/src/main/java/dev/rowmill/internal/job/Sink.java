package dev.rowmill.internal.job;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.order.TableOrder;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.write.FormatSettings;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Where a job's bytes go. Making one touches nothing. */
public interface Sink extends Serializable {
  Location location();

  /** The parts that a table would have if no join needed smaller ones. */
  PartCounts counts(TableSlice table, FormatSettings format);

  /** The most rows that a file should have where a table's keys decide the cuts. */
  default long fileRows(TableSlice table, FormatSettings format) {
    return Long.MAX_VALUE;
  }

  /**
   * The parts of a job before any table is arranged. By default, each has those of {@link #counts}.
   */
  default PartLayout layout(Job job, Mappings mappings) throws IOException {
    List<PartLayout.TableParts> tables = new ArrayList<>();
    for (TableSlice table : job.tables()) {
      PartCounts counts = counts(table, job.format());
      tables.add(
          new PartLayout.TableParts(
              table.name(),
              table.rows(),
              counts,
              counts.parts(),
              new TableOrder(table).isArranged() ? fileRows(table, job.format()) : 0));
    }
    return new PartLayout(tables);
  }

  /** Refuses a job that this sink cannot take. */
  Committer committer(Job job, PartLayout layout, Mappings mappings) throws IOException;

  /** Whether other processes can write to it, as a runner's workers must. */
  default boolean isShared() {
    return true;
  }
}
