package dev.rowmill.internal.ddl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.sf.jsqlparser.statement.create.table.PartitionBound;
import org.jspecify.annotations.Nullable;

/** A table as its schema declares it. */
final class SchemaTable {
  /** One column. Its type is text, since a domain that it names can be declared later. */
  static final class Column {
    final String name;
    String type;
    boolean isRequired;
    boolean hasDefault;
    boolean isSerial;
    boolean isGenerated;

    Column(String name, String type) {
      this.name = name;
      this.type = type;
    }

    Column copy() {
      Column copy = new Column(name, type);
      copy.isRequired = isRequired;
      copy.hasDefault = hasDefault;
      copy.isSerial = isSerial;
      copy.isGenerated = isGenerated;
      return copy;
    }
  }

  /** With no {@code parentColumns}, it names the parent's primary key. */
  record ForeignKey(List<String> columns, String parent, List<String> parentColumns) {
    @Override
    public String toString() {
      return "FOREIGN KEY (" + String.join(", ", columns) + ") REFERENCES " + parent;
    }
  }

  final Map<String, Column> columns = new LinkedHashMap<>();
  final List<String> primaryKey = new ArrayList<>();
  final Set<List<String>> uniques = new LinkedHashSet<>();
  final Set<ForeignKey> foreignKeys = new LinkedHashSet<>();

  /** Conditions in SQL. */
  final Set<String> checks = new LinkedHashSet<>();

  final List<String> problems = new ArrayList<>();

  /** The columns of Hive's or Spark's folders. */
  final List<String> partitionBy = new ArrayList<>();

  /** In PostgreSQL: what the table is partitioned by, and the bounds of its partitions. */
  @Nullable String partitionKey;

  final List<PartitionBound> partitions = new ArrayList<>();

  /** The table that this is a partition of. */
  @Nullable String root;

  /** MySQL's names match in any case. */
  Optional<Column> column(String name) {
    return Optional.ofNullable(columns.get(name))
        .or(() ->
            columns.values().stream()
                .filter(column -> column.name.equalsIgnoreCase(name))
                .findFirst());
  }
}
