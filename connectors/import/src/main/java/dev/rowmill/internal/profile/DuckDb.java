package dev.rowmill.internal.profile;

import static java.util.Objects.requireNonNull;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.commons.io.FileUtils;
import org.duckdb.DuckDBDriver;

/**
 * An embedded DuckDB that loads nothing from outside, with a private folder for what does not fit
 * its memory.
 */
final class DuckDb implements AutoCloseable {
  /** With the JVM beside it, the process stays under a gigabyte. */
  private static final String MEMORY = "400MB";

  /** A query failed, as on a file that is not what its name says. */
  static final class QueryException extends BadRequestException {
    private static final long serialVersionUID = 1;

    QueryException(SQLException cause) {
      super(
          String.valueOf(cause.getMessage())
              .replaceFirst("(?s)^.*?Error: (?!.*Error: )", "")
              .lines()
              .findFirst()
              .orElse(""));
    }
  }

  private final Path folder = Files.createTempDirectory("rowmill-import");
  private final Thread onInterrupt = new Thread(this::deleteFolder);
  private final Connection connection;

  DuckDb() throws IOException {
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    Properties settings = new Properties();
    settings.putAll(
        Map.of(
            "autoinstall_known_extensions",
            "false",
            "autoload_known_extensions",
            "false",
            "allow_community_extensions",
            "false",
            "memory_limit",
            MEMORY,
            "temp_directory",
            folder.toString()));
    try {
      // DriverManager would not see a driver in a module that the launcher has added.
      connection = requireNonNull(new DuckDBDriver().connect("jdbc:duckdb:", settings));
    } catch (SQLException e) {
      throw new IOException("cannot start DuckDB: " + e.getMessage(), e);
    }
    run(
        "SET TimeZone = 'UTC'; SET threads = "
            + Math.min(4, Runtime.getRuntime().availableProcessors()));
  }

  static String name(String text) {
    return '"' + text.replace("\"", "\"\"") + '"';
  }

  static String text(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** A file in the private folder. */
  String scratch(String name) {
    return text(folder.resolve(name).toString());
  }

  /** Keeps a query's rows, in their order, in a {@link #scratch} file. */
  void copy(String query, String file) {
    run("COPY (" + query + ") TO " + file + " (COMPRESSION lz4, ROW_GROUP_SIZE 50000)");
  }

  void run(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new QueryException(e);
    }
  }

  /** Each cell as text; a null as the empty one. */
  List<List<String>> rows(String sql) {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<List<String>> rows = new ArrayList<>();
      int columns = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= columns; column++) {
          row.add(Objects.requireNonNullElse(result.getString(column), ""));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new QueryException(e);
    }
  }

  List<String> row(String sql) {
    return rows(sql).get(0);
  }

  List<String> column(String sql) {
    return rows(sql).stream().map(row -> row.get(0)).toList();
  }

  /** One row of counts, in which a null is 0. */
  long[] counts(String sql) {
    return row(sql).stream()
        .mapToLong(count -> count.isEmpty() ? 0 : Long.parseLong(count))
        .toArray();
  }

  long count(String sql) {
    return counts(sql)[0];
  }

  /** The columns of a query, with their types. */
  Map<String, String> columnsOf(String query) {
    Map<String, String> types = new LinkedHashMap<>();
    rows("DESCRIBE " + query).forEach(row -> types.put(row.get(0), row.get(1)));
    return types;
  }

  @Override
  public void close() throws IOException {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IOException(e);
    } finally {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
      deleteFolder();
    }
  }

  private void deleteFolder() {
    FileUtils.deleteQuietly(folder.toFile());
  }
}
