package dev.rowmill.internal.ddl;

import dev.rowmill.internal.draft.DraftTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of a schema, with what has been decided of its rows. */
final class PlannedTable {
  final String name;
  final SchemaTable declared;
  final DraftTable draft;

  /** Those that Rowmill fills. */
  final Map<String, PlannedColumn> columns = new LinkedHashMap<>();

  final List<PlannedColumn> uniqueList = new ArrayList<>();

  /** The rules that compare two columns, with the checks that they come from. */
  final Map<CheckReader.Comparison, String> comparisons = new LinkedHashMap<>();

  final List<String> where = new ArrayList<>();
  long rows;
  boolean isReferenced;

  /** Why it has fewer rows than were asked for; or null. */
  @Nullable String limit;

  PlannedTable(String name, SchemaTable declared, DraftTable draft, long rows) {
    this.name = name;
    this.declared = declared;
    this.draft = draft;
    this.rows = rows;
  }

  Optional<PlannedColumn> column(String wanted) {
    return declared.column(wanted).map(column -> columns.get(column.name));
  }

  /** Nothing, unless Rowmill fills all of them. */
  Optional<List<PlannedColumn>> columns(List<String> names) {
    List<PlannedColumn> found = names.stream().flatMap(wanted -> column(wanted).stream()).toList();
    return found.size() == names.size() && !found.isEmpty() ? Optional.of(found) : Optional.empty();
  }

  /** Returns whether that lowers the count. */
  boolean limitTo(long most, String reason) {
    if (rows <= most) {
      return false;
    }
    rows = most;
    limit = reason;
    return true;
  }

  /** The primary key and all unique ones. */
  List<List<String>> keys() {
    return Stream.concat(Stream.of(declared.primaryKey), declared.uniques.stream())
        .filter(key -> !key.isEmpty())
        .toList();
  }
}
