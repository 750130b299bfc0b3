package dev.rowmill.internal.profile;

/**
 * The values of one column, or of the elements or a field inside it: queries whose one column is v.
 *
 * @param numbered the sample, with r for the table's row that holds each value
 */
record Cells(String all, String sample, String numbered) {
  static Cells of(DataTable table, String column) {
    return new Cells(table.all(), table.sample(), "").select(DuckDb.name(column)).withNumbers();
  }

  Cells select(String expression) {
    return new Cells(
        "(SELECT " + expression + " AS v FROM " + all + ")",
        "(SELECT " + expression + " AS v FROM " + sample + ")",
        "(SELECT r, " + expression + " AS v FROM " + numbered + ")");
  }

  Cells present() {
    return new Cells(
        "(FROM " + all + " WHERE v IS NOT NULL)",
        "(FROM " + sample + " WHERE v IS NOT NULL)",
        "(FROM " + numbered + " WHERE v IS NOT NULL)");
  }

  /** Whether a row can have several of the values. */
  boolean areElements() {
    return sample.contains("unnest(");
  }

  private Cells withNumbers() {
    return new Cells(all, sample, "(SELECT row_number() OVER () AS r, v FROM " + sample + ")");
  }

  boolean isWhole() {
    return all.equals(sample);
  }
}
