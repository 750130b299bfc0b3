package dev.rowmill.internal.job;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.write.FormatSettings;
import java.io.IOException;
import java.io.Serializable;

/** Where a job's bytes go. Making one touches nothing. */
public interface Sink extends Serializable {
  Location location();

  /** The parts that a table would have if no join needed smaller ones. */
  PartCounts counts(TableSlice table, FormatSettings format);

  /** The parts of a job. By default, each table has those of {@link #counts}. */
  default PartLayout layout(Job job, Mappings mappings) throws IOException {
    return new PartLayout(
        job.tables().stream()
            .map(table -> new PartLayout.TableParts(table, counts(table, job.format())))
            .toList());
  }

  /** Refuses a job that this sink cannot take. */
  Committer committer(Job job, PartLayout layout, Mappings mappings) throws IOException;

  /** Whether other processes can write to it, as a runner's workers must. */
  default boolean isShared() {
    return true;
  }
}
