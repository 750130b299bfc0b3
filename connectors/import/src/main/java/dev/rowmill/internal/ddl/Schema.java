package dev.rowmill.internal.ddl;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tables and types of some files of SQL. */
final class Schema {
  /**
   * A type that the schema declares: a domain, or an enum as a domain of MySQL's enum. Its checks
   * are about VALUE.
   */
  record Domain(String type, boolean isRequired, List<String> checks) {}

  final Map<String, SchemaTable> tables = new LinkedHashMap<>();
  final Map<String, Domain> domains = new HashMap<>();

  final Dialect dialect;
  final SqlParser parser = new SqlParser();

  /** The schema of the names that have none. */
  String searchPath = "public";

  Schema(Dialect dialect) {
    this.dialect = dialect;
  }

  /** A table's or type's name in a spec: with its schema, unless that is the usual one. */
  String nameOf(String sql) {
    List<String> parts = SqlSource.partsOf(sql, dialect == Dialect.POSTGRES);
    if (parts.isEmpty()) {
      return sql;
    }
    String name = parts.get(parts.size() - 1);
    String schema = parts.size() > 1 ? parts.get(parts.size() - 2) : searchPath;
    return List.of("public", "default", "pg_catalog").contains(schema) ? name : schema + "." + name;
  }

  /** The name of a table or type that is declared already, which can be in the usual schema. */
  String nameIn(Map<String, ?> declared, String sql) {
    String name = nameOf(sql);
    return declared.containsKey(name)
            || !declared.containsKey(columnOf(sql))
            || SqlSource.partsOf(sql, false).size() > 1
        ? name
        : columnOf(sql);
  }

  String columnOf(String sql) {
    List<String> parts = SqlSource.partsOf(sql, dialect == Dialect.POSTGRES);
    return parts.isEmpty() ? "" : parts.get(parts.size() - 1);
  }
}
