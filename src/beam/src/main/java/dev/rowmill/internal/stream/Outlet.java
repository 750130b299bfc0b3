package dev.rowmill.internal.stream;

import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.spec.RowRange;
import java.io.Closeable;
import java.io.IOException;

/** An open {@link Destination}. One thread writes, and any may ask for its counts. */
public interface Outlet extends Closeable {
  /** Sends one table's rows, and leaves none in a buffer of its own. */
  interface TableWriter {
    void write(RowRange positions) throws IOException;
  }

  TableWriter writerOf(TableGenerator table) throws IOException;

  /** Throws the failure of any row so far. */
  default void check() throws IOException {}

  /** Waits until all rows have arrived. */
  default void awaitArrival() throws IOException {}

  /** Ends the stream, and waits for that to arrive. */
  void finish() throws IOException;

  Totals sent();

  /** How many of the rows that were sent have not yet arrived. */
  default long underWay() {
    return 0;
  }
}
