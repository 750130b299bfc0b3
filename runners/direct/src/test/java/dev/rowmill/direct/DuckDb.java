package dev.rowmill.direct;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** DuckDB, as the reader and the oracle. */
final class DuckDb {
  private DuckDb() {}

  /** Each row's cells, with a bar between them. {dir} stands for the directory. */
  static List<String> query(Path dir, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      List<String> rows = new ArrayList<>();
      try (ResultSet result = statement.executeQuery(sql.replace("{dir}", dir.toString()))) {
        while (result.next()) {
          StringJoiner row = new StringJoiner("|");
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(result.getString(i));
          }
          rows.add(row.toString());
        }
      }
      return rows;
    }
  }
}
