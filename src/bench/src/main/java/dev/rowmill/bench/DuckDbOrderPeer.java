package dev.rowmill.bench;

import dev.rowmill.spec.RowRange;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** DuckDB writing partitions or an order, which takes one COPY on all cores. Only that is timed. */
public final class DuckDbOrderPeer {
  private DuckDbOrderPeer() {}

  /** Takes the query, the row count and COPY's options. */
  public static void main(String[] args) throws SQLException {
    long rows = Long.parseLong(args[1]);
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      // With the default of 100, most partitions would get many files.
      statement.execute("SET partitioned_write_max_open_files = 1000");
      statement.execute("SET preserve_insertion_order = " + args[0].contains("ORDER BY"));
      long start = System.nanoTime();
      statement.execute(DuckDbPeer.copy(args[0], new RowRange(0, rows), rows, "out", args[2]));
      System.out.println(Contender.OWN_TIME + (System.nanoTime() - start) / 1e9);
    }
  }
}
