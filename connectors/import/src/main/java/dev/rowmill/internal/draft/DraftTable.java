package dev.rowmill.internal.draft;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** A table's keys and columns, and what is to be said of it. */
public final class DraftTable {
  final Map<String, Object> keys = new LinkedHashMap<>();
  final Map<String, DraftColumn> columns = new LinkedHashMap<>();
  final Set<String> remarks = new LinkedHashSet<>();
  final Set<String> problems = new LinkedHashSet<>();

  public DraftTable with(String key, Object value) {
    keys.put(key, value);
    return this;
  }

  public void add(String name, DraftColumn column) {
    columns.put(name, column);
  }

  /** A comment above the table. */
  public void remark(String text) {
    remarks.add(text);
  }

  /**
   * Something that the spec does not honour. It is a comment, and is told on standard error too.
   */
  public void problem(String text) {
    problems.add(text);
  }
}
