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

  /** Refuses a job that this sink cannot take. */
  Committer committer(Job job, PartLayout layout, Mappings mappings) throws IOException;

  /**
   * The layout to use in place of the planned one: that of a run which is to be finished, if it
   * will do.
   */
  default PartLayout adopt(Job job, PartLayout planned) throws IOException {
    return planned;
  }
}
