package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.distribution.CurveGrids;
import dev.rowmill.internal.distribution.CurveShape;
import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.expr.Calls;
import dev.rowmill.internal.expr.Offsets;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a column that is another plus an offset. */
final class AfterColumn {
  private static final BigDecimal CENTURIES_OF_DAYS = BigDecimal.valueOf(100_000);

  private AfterColumn() {}

  static Node bind(ColumnBinder owner, Values.After after, Calls calls) {
    Scope scope = owner.scope;
    Node base = owner.scalar(after.column());
    Column offset =
        new Column(
            "offset", new Values.Keyed(offsets(after, base.scalars()), after.distribution()), 0);
    Node shifted =
        Offsets.add(
            calls,
            base,
            scope.struct(owner.column, List.of(offset)).column(offset).node(),
            after.isDuration());
    Keys keys = scope.lookUp(after.column(), true).map(found -> found.column().keys()).orElse(null);
    if (keys != null
        && keys.space().domain() instanceof Domain.Range range
        && base.type().kind() != Kind.DECIMAL
        // A curve's range can reach to the type's end, where its rows do not.
        && keys.distribution().curve().isEmpty()) {
      BigDecimal unit = unit(after, base.scalars());
      // A sequence ends where its rows do.
      BigDecimal greatest =
          keys.distribution().isSequence()
              ? range
                  .min()
                  .add(
                      range
                          .step()
                          .multiply(BigDecimal.valueOf(Math.max(0, scope.table.rows() - 1))))
                  .min(range.max())
              : range.max();
      Literals.check(
          base.type(),
          greatest.add(after.max().divideToIntegralValue(unit)),
          "the greatest " + after.column() + " plus the greatest offset");
      Literals.check(
          base.type(),
          range.min().add(after.min().divideToIntegralValue(unit)),
          "the least " + after.column() + " plus the least offset");
    }
    return shifted;
  }

  /** The offsets. Their default step is the base's last digit, a day or a second. */
  private static Domain.Range offsets(Values.After after, ScalarVector base) {
    Kind kind = base.type().kind();
    if (!kind.isNumber() && !kind.isTime()) {
      throw new BadRequestException(
          "after needs a number, date or timestamp, but "
              + after.column()
              + " is a "
              + base.type());
    }
    if (kind.isTime() && !after.isDuration() && hasMillions(after)) {
      throw new BadRequestException(
          after.column()
              + " is a "
              + base.type()
              + ", so an offset this large needs a unit: "
              + Times.AMBIGUOUS_M);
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
    if (kind.isReal()) {
      given = Math.max(given, base instanceof NumberVector numbers ? numbers.scale() : 6);
    }
    Optional<Distribution.Curve> curve = after.distribution().curve();
    if (curve.isPresent()
        && after.step().signum() == 0
        && (kind.isReal() || kind == Kind.TIMESTAMP)) {
      given =
          CurveGrids.decimalsFor(
              new CurveShape(curve.get()),
              new CurveShape.Span(after.min(), after.max()),
              given,
              kind.isReal() ? ScalarType.LONG_DIGITS : ScalarType.TIMESTAMP_SCALE);
    }
    int scale = kind.isReal() ? given : base.type().heldScale();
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

  /**
   * The reader cannot know the base's type, and takes 1M for a million. Hardly anyone means so many
   * days.
   */
  private static boolean hasMillions(Values.After after) {
    Stream<BigDecimal> ofCurve =
        after.distribution().draws().stream()
            .flatMap(drawn -> DistributionType.argumentsOf(drawn).entrySet().stream())
            .filter(argument -> argument.getKey().unit().isInColumnsUnit())
            .map(Map.Entry::getValue);
    return Stream.concat(Stream.of(after.min(), after.max(), after.step()), ofCurve)
        .anyMatch(number -> number.abs().compareTo(CENTURIES_OF_DAYS) >= 0);
  }

  /** The base's unit, measured in that of the offsets. */
  private static BigDecimal unit(Values.After after, ScalarVector base) {
    return BigDecimal.valueOf(
        base.type().kind() == Kind.DATE && after.isDuration() ? ScalarType.SECONDS_PER_DAY : 1);
  }
}
