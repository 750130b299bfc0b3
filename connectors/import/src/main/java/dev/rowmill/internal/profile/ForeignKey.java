package dev.rowmill.internal.profile;

import dev.rowmill.spec.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column whose values are those of a key.
 *
 * @param orphans the share of its values that the key lacks
 */
record ForeignKey(DataColumn child, DataColumn parent, double orphans) {
  private static final double MOST_ORPHANS = 0.2;

  /** With no name to go by, numbers must reach this near to both ends of the key's range. */
  private static final double NEAR = 0.1;

  private static final Pattern OWN_TABLE =
      Pattern.compile("(?i).*(parent|manager|boss|reports|supervisor|previous|referr).*");

  /**
   * The key that a column is most likely to name: by their names, and then the one that it fills
   * best.
   */
  static Optional<ForeignKey> find(DuckDb db, DataColumn child, List<DataColumn> keys) {
    return keys.stream()
        .filter(key -> isPossible(child, key))
        .sorted(
            Comparator.comparingInt((DataColumn key) -> -likeness(child, key))
                .thenComparingLong(key -> key.profile().rows()))
        .flatMap(key -> Stream.of(new ForeignKey(child, key, orphansOf(db, child, key))))
        .filter(key ->
            key.orphans
                <= (likeness(child, key.parent) > 0 && key.parent.isWhole()
                    ? MOST_ORPHANS
                    : key.parent.isWhole() ? 0 : MOST_ORPHANS / 4))
        .findFirst();
  }

  private static boolean isPossible(DataColumn child, DataColumn key) {
    Profile own = child.profile();
    Profile theirs = key.profile();
    boolean isNamed = likeness(child, key) > 0;
    if (child.equals(key)
        || own.sampled() == 0
        || (child.isWhole() ? !key.isWhole() : own.type().kind() != theirs.type().kind())
        || own.distinct() > (1 + 10 * MOST_ORPHANS) * theirs.rows() + 1) {
      return false;
    }
    if (child.isUnique()) {
      // One row for each of the other's, of which only one table can be the parent.
      return !child.table().equals(key.table())
          && mentionsTable(child, key)
          && !mentionsTable(child, child)
          && own.rows() <= theirs.rows();
    }
    if (isNamed || !key.looksLikeKey() || own.type().kind() == Kind.DATE) {
      return isNamed;
    }
    if (!child.isWhole()) {
      return true;
    }
    double width = Double.parseDouble(theirs.max()) - Double.parseDouble(theirs.min());
    return own.distinct() >= Math.min(theirs.rows(), Profile.FEWEST_ROWS)
        && (theirs.rows() > Profile.FEWEST_ROWS * 5 || child.hasKeyName())
        && Math.abs(Double.parseDouble(own.min()) - Double.parseDouble(theirs.min()))
            <= NEAR * width
        && Math.abs(Double.parseDouble(own.max()) - Double.parseDouble(theirs.max()))
            <= NEAR * width;
  }

  /**
   * 2 for customer_id to customers.id, 1 for l_orderkey to o_orderkey or parent_id to its own
   * table's key, and else 0.
   */
  private static int likeness(DataColumn child, DataColumn key) {
    if (!key.looksLikeKey()) {
      return child.name().equalsIgnoreCase(key.name())
              && child.isWhole() == key.isWhole()
              && key.profile().type().kind() == Kind.DATE
          ? 1
          : 0;
    }
    String own = letters(child.name().replaceFirst("^[A-Za-z]{1,2}_(?=...)", ""));
    String theirs = letters(key.name().replaceFirst("^[A-Za-z]{1,2}_(?=...)", ""));
    boolean isSame = child.table().equals(key.table());
    return mentionsTable(child, key)
        ? 2
        : (!isSame && own.endsWith(theirs) && !theirs.matches("id|key|no|code|name|number"))
                || (isSame && OWN_TABLE.matcher(child.name()).matches())
            ? 1
            : 0;
  }

  /** Whether a name ends with the table's, in the singular, and perhaps the key's own. */
  private static boolean mentionsTable(DataColumn child, DataColumn key) {
    String table = letters(key.table().name().replaceFirst("(?i)^(dim|tbl|fact)_", ""));
    String singular = table.replaceFirst("ies$", "y").replaceFirst("(?<=ss|x|ch|sh|us)es$|s$", "");
    return !singular.isEmpty()
        && letters(child.name())
            .matches(
                ".*("
                    + singular
                    + "|"
                    + table
                    + ")(id|key|sk|no|nr|number|code|uuid|"
                    + letters(key.name())
                    + ")?");
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
  }

  /** The key's table is scanned once, and only the sample is held. */
  private static double orphansOf(DuckDb db, DataColumn child, DataColumn key) {
    String values = child.profile().cells().present().sample();
    long matched =
        db.count(
            "WITH own AS MATERIALIZED (SELECT v, count(*) AS c FROM "
                + values
                + " GROUP BY v) SELECT sum(c) FROM "
                + key.profile().cells().all()
                + " JOIN own USING (v)");
    return 1 - Math.min(1, (double) matched / (double) child.profile().sampled());
  }
}
