package dev.rowmill.internal.sql;

import dev.rowmill.internal.bind.TableSlice;
import java.util.List;

/** The statements around the rows of a script for psql, all of which is one transaction. */
interface Script {
  /** Refuses a table that the statements could not be made for. */
  default void check(TableSlice table) {}

  /** Tables with a lower rank are loaded first. */
  default int rankOf(TableSlice table) {
    return 0;
  }

  String before(List<TableSlice> tables);

  /** What COPY puts a table's rows into. */
  String target(TableSlice table);

  String after(List<TableSlice> tables);
}
