package dev.rowmill.bench;

import dev.rowmill.spec.RowRange;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** DuckDB writing a query's rows, with one COPY for each core. Only the COPYs are timed. */
public final class DuckDbPeer {
  static final String PIG_TEXT = "FORMAT csv, HEADER false, DELIMITER '\u0001', QUOTE ''";

  private DuckDbPeer() {}

  /** On this thread, written to nowhere. */
  static double nanosPerRow(String query, long rows, String options) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = oneThread(connection)) {
      long start = System.nanoTime();
      statement.execute(
          copy(query, new RowRange(0, rows), rows, "/dev/null", options + ", USE_TMP_FILE false"));
      return (double) (System.nanoTime() - start) / rows;
    }
  }

  private static Statement oneThread(Connection connection) throws SQLException {
    Statement statement = connection.createStatement();
    statement.execute("SET preserve_insertion_order = false");
    // Each COPY then runs on its caller's thread. With a pool beside them, runs take up to half as
    // long again.
    statement.execute("SET threads = 1");
    return statement;
  }

  static String copy(String query, RowRange share, long allRows, String file, String options) {
    return "COPY (" + forShare(query, share, allRows) + ") TO '" + file + "' (" + options + ")";
  }

  private static String forShare(String query, RowRange share, long allRows) {
    return query
        .replace("{from}", "" + share.from())
        .replace("{to}", "" + share.to())
        .replace("{all}", "" + allRows);
  }

  /** Takes the queries, which can make tables for later ones; the row count; and COPY's options. */
  public static void main(String[] args)
      throws SQLException, InterruptedException, ExecutionException {
    int cores = Runtime.getRuntime().availableProcessors();
    RowRange rows = new RowRange(0, Long.parseLong(args[1]));
    List<Callable<Boolean>> copies = new ArrayList<>();
    for (int core = 0; core < cores; core++) {
      List<String> script = new ArrayList<>();
      for (String query : args[0].split(";\n", -1)) {
        script.add(
            query.startsWith("CREATE")
                ? forShare(query, rows.piece(core, cores), rows.count())
                : copy(
                    query,
                    rows.piece(core, cores),
                    rows.count(),
                    "part-" + core + "-" + script.size(),
                    args[2]));
      }
      String copy = String.join(";\n", script);
      Statement statement = oneThread(DriverManager.getConnection("jdbc:duckdb::memory:shared"));
      copies.add(() -> statement.execute(copy));
    }
    ExecutorService threads = Executors.newFixedThreadPool(cores);
    try {
      long start = System.nanoTime();
      for (Future<Boolean> copy : threads.invokeAll(copies)) {
        copy.get();
      }
      System.out.println(Contender.OWN_TIME + (System.nanoTime() - start) / 1e9);
    } finally {
      threads.shutdown();
    }
  }
}
