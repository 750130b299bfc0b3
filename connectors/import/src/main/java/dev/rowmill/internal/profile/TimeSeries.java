package dev.rowmill.internal.profile;

import dev.rowmill.internal.draft.DraftColumn;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;

/** Times that are not sorted, but are in some order all the same. */
record TimeSeries(DuckDb db, DataColumn column) {
  private static final double NEARLY = 0.999;

  /**
   * The most that a time may lag, as a share of the range, without that showing in their
   * distribution.
   */
  private static final double MOST_LAG = 0.01;

  /**
   * For times that nearly rise with the row, as in a log: a lag which, drawn evenly, makes
   * neighbours differ as they do.
   */
  Optional<String> lag() {
    Profile profile = column.profile();
    if (!profile.type().kind().hasDate()
        || !profile.type().kind().hasClock()
        || profile.isSorted()
        || profile.sampled() < 1000) {
      return Optional.empty();
    }
    String rises =
        db.row(
                "SELECT corr(place, rank) FROM (SELECT place, rank() OVER (ORDER BY v) AS rank FROM (SELECT v, row_number() OVER () AS place FROM "
                    + profile.cells().present().sample()
                    + "))")
            .get(0);
    if (rises.isEmpty() || !rises.matches("[\\d.]+") || Double.parseDouble(rises) < NEARLY) {
      return Optional.empty();
    }
    long micros =
        3
            * db.count(
                "SELECT avg(gap)::BIGINT FROM (SELECT abs(v - lag(v) OVER ()) AS gap FROM (SELECT "
                    + measured()
                    + " AS v FROM (SELECT "
                    + DuckDb.name(column.name())
                    + " AS v FROM "
                    + column.table().head()
                    + ")))");
    long seconds = BigDecimal.valueOf(micros / 1_000_000).round(new MathContext(2)).longValue();
    return Optional.of(seconds + "s")
        .filter(unused ->
            seconds > 0
                && micros
                    < MOST_LAG * (Long.parseLong(profile.max()) - Long.parseLong(profile.min())));
  }

  /**
   * For times that start anew under each parent and go on in even steps, as a sensor's readings do:
   * their expression from the row's position.
   */
  Optional<String> along(String position) {
    Profile profile = column.profile();
    ScalarType type = profile.type();
    if (!type.kind().hasDate()
        || profile.filled() < profile.rows()
        || profile.distinct() < 2
        || profile.frequent().get(0).count() < Profile.FEWEST_ROWS) {
      return Optional.empty();
    }
    long min = Long.parseLong(profile.min());
    long step = (Long.parseLong(profile.max()) - min) / (profile.distinct() - 1);
    String rows =
        "(SELECT "
            + DuckDb.name(column.name())
            + " AS v, "
            + DuckDb.name(position)
            + " AS place FROM "
            + column.table().head()
            + ")";
    boolean isDate = type.kind() == Kind.DATE;
    if ((!isDate && step % 1_000_000 != 0)
        || db.count(
                "SELECT count(*) FROM "
                    + rows
                    + " WHERE "
                    + measured()
                    + " <> "
                    + min
                    + " + (place - 1)::HUGEINT * "
                    + step)
            > 0) {
      return Optional.empty();
    }
    String steps = "(" + DuckDb.name(position) + " - 1) * " + (isDate ? step : step / 1_000_000);
    return Optional.of(
        type.kind().name()
            + " '"
            + DraftColumn.point(type, DataTypes.number(type, profile.min()))
            + "' + "
            + (isDate ? steps : "INTERVAL (" + steps + ") SECOND"));
  }

  private String measured() {
    return "(" + DataTypes.measure(column.profile().type()) + ")";
  }
}
