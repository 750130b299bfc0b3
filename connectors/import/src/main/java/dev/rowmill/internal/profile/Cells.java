package dev.rowmill.internal.profile;

/**
 * The values of one column, or of the elements or a field inside it: queries whose one column is v.
 */
record Cells(String all, String sample) {
  static Cells of(DataTable table, String column) {
    return new Cells(table.all(), table.sample()).select(DuckDb.name(column));
  }

  Cells select(String expression) {
    return new Cells(
        "(SELECT " + expression + " AS v FROM " + all + ")",
        "(SELECT " + expression + " AS v FROM " + sample + ")");
  }

  Cells present() {
    return new Cells(
        "(FROM " + all + " WHERE v IS NOT NULL)", "(FROM " + sample + " WHERE v IS NOT NULL)");
  }

  boolean isWhole() {
    return all.equals(sample);
  }
}
