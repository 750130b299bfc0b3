package dev.rowmill.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * DuckDB finding the figures of {@code stats} in a Parquet copy of the bank. Only the queries are
 * timed.
 */
public final class DuckDbStatsPeer {
  private DuckDbStatsPeer() {}

  /** Takes the folder. */
  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = connection.createStatement()) {
      long start = System.nanoTime();
      for (String table :
          List.of(
              "branch sortcode bname cash",
              "account no type cname rate sortcode",
              "movement mid no amount tdate")) {
        List<String> words = List.of(table.split(" "));
        for (String column : words.subList(1, words.size())) {
          // One scan for each column; all its figures come from the counts.
          String counts = words.get(0) + "_" + column;
          sql.execute(
              "CREATE TABLE %s AS SELECT \"%s\" v, count(*) n FROM '%s/%s/*.parquet' GROUP BY 1"
                  .formatted(counts, column, args[0], words.get(0)));
          sql.execute("SELECT sum(n) FILTER (v IS NULL), count(v), min(v), max(v) FROM " + counts);
          sql.execute(
              "SELECT v, n FROM " + counts + " WHERE v IS NOT NULL ORDER BY n DESC, v LIMIT 10");
        }
      }
      for (String join :
          List.of(
              "account_sortcode c FULL JOIN branch_sortcode p",
              "movement_no c FULL JOIN account_no p")) {
        sql.execute(
            "SELECT sum(c.n * p.n), sum(c.n) FILTER (p.n IS NULL), sum(p.n) FILTER (c.n IS NULL), max(c.n) FROM "
                + join
                + " USING (v)");
      }
      System.out.println(Contender.OWN_TIME + (System.nanoTime() - start) / 1e9);
    }
  }
}
