package dev.rowmill.internal.stream;

import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.write.FormatSettings;
import java.io.IOException;
import java.io.Serializable;

/** Where a stream goes. Making one touches nothing. */
public interface Destination extends Serializable {
  /** Refuses a job that it cannot take, and fails if it cannot be reached. */
  void check(Job job) throws IOException;

  /** Each of several shards sends its own share of the rows that it is given. */
  Outlet open(FormatSettings format, int shard, int shards) throws IOException;
}
