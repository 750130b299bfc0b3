package dev.rowmill.internal.profile;

import dev.rowmill.internal.draft.DraftColumn;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows that stand together under their parent, as an order's lines do.
 *
 * @param weights how many parents have each count of them, from {@code min}
 * @param position the column that numbers them; or null
 */
record Children(ForeignKey key, long min, List<Long> weights, @Nullable String position) {
  private static final int MOST_COUNTS = 500;
  private static final long MOST_GROUPS = 1_000_000;

  /** Whether each value's rows follow one another, where chance would not have them so. */
  static boolean areClustered(DuckDb db, DataColumn column) {
    long[] counts =
        db.counts(
            "SELECT count(*), count(DISTINCT v), count(*) FILTER (starts) FROM (SELECT v, v IS DISTINCT FROM lag(v) OVER () AS starts FROM (SELECT "
                + DuckDb.name(column.name())
                + " AS v FROM "
                + column.table().head()
                + ") WHERE v IS NOT NULL)");
    return counts[1] == counts[2] && counts[1] > 1 && counts[0] - counts[1] >= Profile.FEWEST_ROWS;
  }

  /** Nothing, unless every row has a parent in another table and none has very many. */
  static Optional<Children> of(DuckDb db, ForeignKey key, List<DataColumn> columns) {
    Profile profile = key.child().profile();
    if (key.orphans() > 0
        || profile.filled() < profile.rows()
        || key.parent().table().equals(key.child().table())) {
      return Optional.empty();
    }
    long every = 1 + profile.distinct() / MOST_GROUPS;
    TreeMap<Long, Long> parents = new TreeMap<>();
    db.rows(
            "SELECT c, count(*) FROM (SELECT count(*) AS c FROM "
                + profile.cells().all()
                + " WHERE hash(v) % "
                + every
                + " = 0 GROUP BY v) GROUP BY c")
        .forEach(row -> parents.put(Long.valueOf(row.get(0)), every * Long.parseLong(row.get(1))));
    long childless = key.parent().profile().rows() - profile.distinct();
    if (childless > (every == 1 ? 0 : Cardinalities.TOLERANCE * (double) profile.distinct())) {
      parents.put(0L, childless);
    }
    return parents.lastKey() - parents.firstKey() > MOST_COUNTS
        ? Optional.empty()
        : Optional.of(
            new Children(
                key,
                parents.firstKey(),
                LongStream.rangeClosed(parents.firstKey(), parents.lastKey())
                    .mapToObj(count -> parents.getOrDefault(count, 0L))
                    .toList(),
                columns.stream()
                    .filter(column -> isPosition(db, key.child(), column, parents.lastKey()))
                    .map(DataColumn::name)
                    .findFirst()
                    .orElse(null)));
  }

  DraftColumn rows() {
    LongSummaryStatistics all = weights.stream().mapToLong(weight -> weight).summaryStatistics();
    return DraftColumn.of(
            "per", key.parent().table().name(), "min", min, "max", min + weights.size() - 1)
        .withIf(
            (double) (all.getMax() - all.getMin()) > 1 + Cardinalities.TOLERANCE * all.getAverage(),
            "weights",
            weights.stream()
                .map(weight -> BigDecimal.valueOf(weight).round(new MathContext(3)))
                .toList());
  }

  private static boolean isPosition(DuckDb db, DataColumn parent, DataColumn column, long most) {
    if (!column.isWhole()
        || column.equals(parent)
        || !column.profile().min().equals("1")
        || column.profile().distinct() > 2 * most
        || column.profile().filled() < column.profile().rows()) {
      return false;
    }
    String own = DuckDb.name(column.name());
    String key = DuckDb.name(parent.name());
    return db.count(
            "SELECT count(*) FROM (SELECT "
                + own
                + " <> CASE WHEN "
                + key
                + " = lag("
                + key
                + ") OVER () THEN lag("
                + own
                + ") OVER () + 1 ELSE 1 END AS differs FROM "
                + column.table().head()
                + ") WHERE differs")
        == 0;
  }
}
