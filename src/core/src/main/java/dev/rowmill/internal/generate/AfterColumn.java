package dev.rowmill.internal.generate;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.expr.Kernels;
import dev.rowmill.internal.expr.Offsets;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** Makes a column that is another plus an offset. */
final class AfterColumn {
  private AfterColumn() {}

  static ScalarVector make(
      Scope scope, Column column, Values.After after, ScalarVector base, Kernels kernels) {
    Column offset =
        new Column("offset", new Values.Keyed(offsets(after, base), after.distribution()), 0);
    ScalarVector shifted =
        Offsets.add(
            kernels,
            base,
            (ScalarVector) scope.struct(column, List.of(offset)).vector(offset),
            after.isDuration());
    if (scope.find(after.column()).column().values() instanceof Values.Keyed keyed
        && keyed.domain() instanceof Domain.Range range
        && base.type().kind() != Kind.DECIMAL) {
      BigDecimal unit = unit(after, base);
      base.type()
          .check(
              range.max().add(after.max().divideToIntegralValue(unit)),
              "the greatest " + after.column() + " plus the greatest offset");
      base.type()
          .check(
              range.min().add(after.min().divideToIntegralValue(unit)),
              "the least " + after.column() + " plus the least offset");
    }
    return shifted;
  }

  /** By default a step of the base's last digit, a day or a second. */
  private static Domain.Range offsets(Values.After after, ScalarVector base) {
    Kind kind = base.type().kind();
    if (!kind.isNumber() && !kind.isTime()) {
      throw new BadRequestException(
          "after needs a number, date or timestamp, but "
              + after.column()
              + " is a "
              + base.type());
    }
    boolean isZero = after.min().signum() == 0 && after.max().signum() == 0;
    if (kind != Kind.DATE && !isZero && after.isDuration() != (kind == Kind.TIMESTAMP)) {
      throw new BadRequestException(
          after.column()
              + " is a "
              + base.type()
              + ", so min and max "
              + (after.isDuration() ? "are plain numbers" : "need a unit, as in 90s, 1h or 3d"));
    }
    int given =
        Stream.of(after.min(), after.max(), after.step())
            .mapToInt(number -> number.stripTrailingZeros().scale())
            .reduce(0, Math::max);
    int scale =
        kind.isReal()
            ? Math.max(given, base instanceof NumberVector numbers ? numbers.scale() : 6)
            : base.type().heldScale();
    BigDecimal day = unit(after, base);
    BigDecimal step =
        after.step().signum() != 0
            ? after.step()
            : kind.isTime()
                ? day.movePointLeft(ScalarType.timestamp(given).scale())
                : BigDecimal.ONE.movePointLeft(scale);
    if (kind == Kind.DATE
        && Stream.of(after.min(), after.max(), step)
            .anyMatch(offset -> offset.remainder(day).signum() != 0)) {
      throw new BadRequestException(after.column() + " is a date, so the offsets are whole days");
    }
    return Domain.Range.of(
        ScalarType.decimal(
            ScalarType.MAX_PRECISION,
            kind.isTime()
                ? Math.min(scale, given == 0 ? 0 : ScalarType.timestamp(given).scale())
                : scale),
        after.min(),
        after.max(),
        step);
  }

  /** One of the base's units, in those of the offsets. */
  private static BigDecimal unit(Values.After after, ScalarVector base) {
    return BigDecimal.valueOf(
        base.type().kind() == Kind.DATE && after.isDuration() ? ScalarType.SECONDS_PER_DAY : 1);
  }
}
