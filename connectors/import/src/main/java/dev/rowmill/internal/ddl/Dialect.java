package dev.rowmill.internal.ddl;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whose SQL a schema is in. That decides the case of names, and what a few types mean. */
enum Dialect {
  POSTGRES,
  MYSQL,
  SPARK;

  private static final Pattern OF_SPARK =
      SqlSource.pattern(
          "\\b(STORED AS|TBLPROPERTIES|PARTITIONED BY|EXTERNAL TABLE|ROW FORMAT|\\) ?USING \\w+)\\b|\\) ?USING \\w");
  private static final Pattern SPARK_TYPE =
      SqlSource.pattern("^\\S+ (STRING\\b|(ARRAY|MAP|STRUCT) ?<)");
  private static final Pattern OF_MYSQL = SqlSource.pattern("`|\\bENGINE ?=|\\bAUTO_INCREMENT\\b");
  private static final Pattern BODY = SqlSource.pattern(SqlSource.BRACKETS);

  /** Going by the statements that create tables. */
  static Dialect of(List<SqlSource> tables) {
    List<SqlSource> columns =
        tables.stream()
            .flatMap(table -> table.find(BODY).stream())
            .flatMap(body -> body.get(0).inside().stream())
            .toList();
    if (tables.stream().anyMatch(table -> table.has(OF_SPARK))
        || columns.stream().anyMatch(column -> column.has(SPARK_TYPE))) {
      return SPARK;
    }
    return Stream.concat(tables.stream(), columns.stream()).anyMatch(part -> part.has(OF_MYSQL))
        ? MYSQL
        : POSTGRES;
  }
}
