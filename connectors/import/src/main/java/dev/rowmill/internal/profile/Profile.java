package dev.rowmill.internal.profile;

import dev.rowmill.internal.draft.DraftColumn;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.util.List;

/**
 * What is measured of a scalar column.
 *
 * @param cells as {@link DataTypes#measure} gives them
 * @param rows with the nulls
 * @param filled the rows that are not null
 * @param distinct exact up to about a million, and beyond that from the values with some hashes
 * @param sampled the rows of the sample that are not null
 * @param frequent the sample's most frequent values, in falling order
 */
record Profile(
    ScalarType type,
    Cells cells,
    long rows,
    long filled,
    long distinct,
    boolean isUnique,
    long sampled,
    List<Frequent> frequent,
    String min,
    String max,
    boolean isSorted) {
  /** No value that is in fewer rows stands in a spec. */
  static final int FEWEST_ROWS = 20;

  static final int MOST_LISTED = 300;
  private static final long MOST_COUNTED = 1_000_000;

  /** An array can have a value many times, so it can be in fewer rows than its count. */
  record Frequent(String value, long count, long rows) {}

  /** {@code endings} is told which of its texts the strings end with. */
  static Profile of(DuckDb db, ScalarType type, Cells raw, Endings endings) {
    Cells cells = raw.select(DataTypes.measure(type));
    boolean isOrdered = type.kind().isNumber() || type.kind().isTime();
    db.run(
        "CREATE OR REPLACE TEMP TABLE counts AS SELECT v, count(*) AS c, "
            + (cells.areElements()
                ? "count(DISTINCT r) AS n FROM " + cells.present().numbered()
                : "c AS n FROM " + cells.present().sample())
            + " GROUP BY v");
    long[] sample =
        db.counts(
            "SELECT sum(c), count(*), count(*) FILTER (c = 1), (SELECT count(*) FROM "
                + cells.sample()
                + ") FROM counts");
    List<Frequent> frequent =
        db
            .rows("SELECT v::VARCHAR, c, n FROM counts ORDER BY c DESC, v LIMIT " + MOST_LISTED)
            .stream()
            .map(row ->
                new Frequent(row.get(0), Long.parseLong(row.get(1)), Long.parseLong(row.get(2))))
            .toList();
    long rows = cells.isWhole() ? sample[3] : db.count("SELECT count(*) FROM " + raw.all());
    // No more values are unseen than if each that was seen once stood for as many as it can.
    long most = (long) ((double) sample[2] * rows / Math.max(1, sample[3]) + sample[1]);
    long every =
        most <= MOST_COUNTED ? 1 : 2 * Long.highestOneBit(Math.max(most, rows / 4) / MOST_COUNTED);
    // DuckDB makes a list of the few hashes far sooner than it counts them under a filter.
    String hashes = "list(hash(v)) FILTER (hash(v) & " + (every - 1) + " = 0)";
    List<String> all =
        db.row(
            "SELECT count(v), "
                + (every == 1
                    ? "count(DISTINCT hash(v)), count(v)"
                    : "coalesce(list_unique(" + hashes + "), 0), coalesce(len(" + hashes + "), 0)")
                + (isOrdered ? ", min(v)::VARCHAR, max(v)::VARCHAR" : ", '', ''")
                + (type.kind() == Kind.STRING ? endings.aggregates() : "")
                + " FROM "
                + cells.present().all());
    endings.note(all.subList(5, all.size()));
    long filled = Long.parseLong(all.get(0));
    long distinct = Long.parseLong(all.get(1));
    boolean isUnique = sample[0] == sample[1] && distinct == Long.parseLong(all.get(2));
    boolean isSorted =
        isOrdered
            && sample[0] >= FEWEST_ROWS
            && sample[1] > 1
            && db.count(
                    "SELECT count(*) FROM (SELECT v < lag(v) OVER () AS falls FROM "
                        + cells.present().sample()
                        + ") WHERE falls")
                == 0;
    return new Profile(
        type,
        cells,
        rows,
        filled,
        isUnique ? filled : Math.min(filled, Math.max(sample[1], distinct * every)),
        isUnique,
        sample[0],
        frequent,
        all.get(3),
        all.get(4),
        isSorted);
  }

  /**
   * The values that a spec lists: all that are frequent enough, where there are few; else those of
   * the top ones that stand out from the rest.
   */
  List<Frequent> listed() {
    double mean =
        (double) (sampled - (frequent.isEmpty() ? 0 : frequent.get(0).count()))
            / (double) Math.max(1, distinct - 1);
    boolean isOrdered = type.kind().isNumber() || type.kind().isTime();
    boolean areFew = distinct <= (isOrdered ? MOST_LISTED / 5 : MOST_LISTED);
    return frequent.stream()
        .limit(areFew ? MOST_LISTED : FEWEST_ROWS)
        .takeWhile(value ->
            value.rows() >= FEWEST_ROWS && (areFew || value.count() > mean + 6 * Math.sqrt(mean)))
        .toList();
  }

  /** The share of the rows that are not null which those values have. */
  double shareOf(List<Frequent> values) {
    return (double) values.stream().mapToLong(Frequent::count).sum()
        / (double) Math.max(1, sampled);
  }

  /** The sample's values other than that many of the most frequent. */
  String sampleWithout(int top) {
    String all = cells.present().sample();
    return top == 0
        ? all
        : "(FROM "
            + all
            + " ANTI JOIN (SELECT v FROM "
            + all
            + " GROUP BY v ORDER BY count(*) DESC, v LIMIT "
            + top
            + ") USING (v))";
  }

  /** The sample's values, with each of the most frequent only as often as its number says. */
  String sampleWith(List<Long> copies) {
    return "(SELECT v FROM "
        + sampleWithout(copies.size())
        + " UNION ALL SELECT v FROM (SELECT v, row_number() OVER (ORDER BY count(*) DESC, v) AS place FROM "
        + cells.present().sample()
        + " GROUP BY v QUALIFY place <= "
        + copies.size()
        + "), unnest(range("
        + copies
        + "[place])))";
  }

  DraftColumn withNulls(DraftColumn keys) {
    return withNulls(keys, rows, filled);
  }

  static DraftColumn withNulls(DraftColumn keys, long rows, long filled) {
    return keys.withIf(
        filled < rows,
        "nulls",
        DraftColumn.percent(1 - (double) filled / (double) rows, filled * 100 < rows ? 6 : 3));
  }
}
