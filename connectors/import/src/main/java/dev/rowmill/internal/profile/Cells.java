package dev.rowmill.internal.profile;

/**
 * The values of one column, or of the elements or a field inside it: queries whose one column is v.
 *
 * @param numbered the sample, with r for the table's row that holds each value
 * @param areElements whether a row can have several of the values
 */
record Cells(String all, String sample, String numbered, boolean areElements) {
  static Cells of(DataTable table, String column) {
    String select = "(SELECT " + DuckDb.name(column) + " AS v FROM ";
    String sample = select + table.sample() + ")";
    return new Cells(
        select + table.all() + ")",
        sample,
        "(SELECT row_number() OVER () AS r, v FROM " + sample + ")",
        false);
  }

  Cells select(String expression) {
    return new Cells(
        "(SELECT " + expression + " AS v FROM " + all + ")",
        "(SELECT " + expression + " AS v FROM " + sample + ")",
        "(SELECT r, " + expression + " AS v FROM " + numbered + ")",
        areElements);
  }

  Cells present() {
    return new Cells(
        "(FROM " + all + " WHERE v IS NOT NULL)",
        "(FROM " + sample + " WHERE v IS NOT NULL)",
        "(FROM " + numbered + " WHERE v IS NOT NULL)",
        areElements);
  }

  Cells elementsOf(String list) {
    Cells each = select("unnest(" + list + ")");
    return new Cells(each.all, each.sample, each.numbered, true);
  }

  boolean isWhole() {
    return all.equals(sample);
  }
}
