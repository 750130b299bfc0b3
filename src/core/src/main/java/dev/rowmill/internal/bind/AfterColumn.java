package dev.rowmill.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.distribution.CalendarSteps;
import dev.rowmill.internal.distribution.CurveGrids;
import dev.rowmill.internal.distribution.CurveShape;
import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.expr.Calls;
import dev.rowmill.internal.expr.ConditionalDraws;
import dev.rowmill.internal.expr.Offsets;
import dev.rowmill.internal.expr.RowParameters;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.internal.time.Months;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.Parameter;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes a column that is another plus an offset. */
final class AfterColumn {
  private static final BigDecimal CENTURIES_OF_DAYS = BigDecimal.valueOf(100_000);

  private final ColumnBinder owner;
  private final Values.After after;
  private final Calls calls;
  private final Node base;
  private final Kind kind;

  /** The base's unit, measured in that of the offsets. */
  private final BigDecimal unit;

  AfterColumn(ColumnBinder owner, Values.After after, Calls calls) {
    this.owner = owner;
    this.after = after;
    this.calls = calls;
    base = owner.scalar(after.column());
    kind = base.type().kind();
    unit =
        BigDecimal.valueOf(
            kind == Kind.DATE && after.isDuration() ? ScalarType.SECONDS_PER_DAY : 1);
  }

  Node bind() {
    checkUnits();
    Domain.Range offsets = offsets();
    Values.After.InMonths months = after.months();
    if (after.distribution().draws().orElse(null) instanceof Distribution.Calendar calendar) {
      return byCalendar(calendar, offsets);
    }
    if (months.step() != 0) {
      return Offsets.addMonths(calls, base, Offsets.meanMonths(calls, drawn(offsets)));
    }
    if (months.min() != 0 || months.max() != 0) {
      return Offsets.add(calls, base, withinMonths(offsets), true);
    }
    Node shifted = Offsets.add(calls, base, drawn(offsets), after.isDuration());
    checkEnds();
    return shifted;
  }

  private Node drawn(Domain.Range offsets) {
    Column offset = new Column("offset", new Values.Keyed(offsets, after.distribution()), 0);
    return owner.scope.struct(owner.column, List.of(offset)).column(offset).node();
  }

  /** A calendar weighs the times themselves, and not their offsets. */
  private Node byCalendar(Distribution.Calendar calendar, Domain.Range offsets) {
    CalendarSteps.check(calendar, base.type());
    if (after.months().step() != 0) {
      throw new BadRequestException("with after, a calendar takes no step of months");
    }
    return betweenBounds(base.type(), offsets.step().divide(unit), calendar, bound -> bound);
  }

  /** Offsets up to a number of months, which is another number of days for each row. */
  private Node withinMonths(Domain.Range offsets) {
    Distribution how = after.distribution();
    if (!(how instanceof Distribution.Drawn drawn)
        || !(how.isUniform()
            || how instanceof Distribution.Zipf
            || how.curve().filter(curve -> curve.origin().signum() == 0).isPresent())) {
      throw new BadRequestException(
          "months differ in their days, so these offsets take only uniform, zipf, calendar or a curve; add step: 1mo, or count in days");
    }
    return betweenBounds(
        offsets.type(), offsets.step(), drawn, bound -> Offsets.secondsBetween(calls, base, bound));
  }

  /** Draws between the row's earliest and latest time, or what {@code measure} makes of those. */
  private Node betweenBounds(
      ScalarType type, BigDecimal step, Distribution.Drawn drawn, UnaryOperator<Node> measure) {
    Map<String, Node> bounds =
        Map.of(
            "min", Offsets.addSpan(calls, base, after.months().min(), inSeconds(after.min())),
            "max", Offsets.addSpan(calls, base, after.months().max(), inSeconds(after.max())));
    Map<String, Parameter> parameters = new HashMap<>();
    bounds.keySet().forEach(key -> parameters.put(key, new Parameter.Computed(key)));
    DistributionType.argumentsOf(drawn)
        .forEach(
            (parameter, value) -> parameters.put(parameter.key(), new Parameter.Constant(value)));
    return new ConditionalDraws(
            new RowParameters(
                calls,
                type,
                parameters,
                (key, unused) -> measure.apply(requireNonNull(bounds.get(key)))),
            new Values.Conditional(
                type,
                step,
                0,
                DistributionType.of(drawn).orElseThrow().name(),
                parameters,
                drawn instanceof Distribution.Calendar calendar ? calendar : null),
            owner.bits.fork("offset"))
        .node();
  }

  private BigDecimal inSeconds(BigDecimal offset) {
    return after.isDuration()
        ? offset
        : offset.multiply(BigDecimal.valueOf(ScalarType.SECONDS_PER_DAY));
  }

  /** Refuses at once the offsets that would take a known range out of its type. */
  private void checkEnds() {
    Keys keys =
        owner.scope.lookUp(after.column(), true).map(found -> found.column().keys()).orElse(null);
    if (keys != null
        && keys.space().domain() instanceof Domain.Range range
        && kind != Kind.DECIMAL
        // A curve's range can reach to the type's end, where its rows do not.
        && keys.distribution().curve().isEmpty()) {
      // A sequence ends where its rows do.
      BigDecimal greatest =
          keys.distribution().isSequence()
              ? range
                  .min()
                  .add(
                      range
                          .step()
                          .multiply(
                              BigDecimal.valueOf(
                                  Math.max(0, owner.scope.binder.rowsOf(owner.scope.table) - 1))))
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
  }

  private void checkUnits() {
    String isA = after.column() + " is a " + base.type();
    if (!kind.isNumber() && !kind.isTime()) {
      throw new BadRequestException("after needs a number, date or timestamp, but " + isA);
    }
    if (kind.isTime() && !after.isDuration() && hasMillions()) {
      throw new BadRequestException(
          isA + ", so an offset this large needs a unit: " + Times.AMBIGUOUS_M);
    }
    boolean hasMonths = !after.months().equals(Values.After.InMonths.NONE);
    if (hasMonths && !(kind.hasDate() && after.isDuration())) {
      throw new BadRequestException(isA + ", to which no months can be added");
    }
    if (hasMonths
        && after
                .max()
                .subtract(after.min())
                .compareTo(
                    BigDecimal.valueOf(
                        -Months.fewestDays(after.months().max() - after.months().min())
                            * ScalarType.SECONDS_PER_DAY))
            < 0) {
      throw new BadRequestException("min is above max, or would be in some months");
    }
    boolean isZero = after.min().signum() == 0 && after.max().signum() == 0;
    if (kind != Kind.DATE && !isZero && after.isDuration() != kind.hasClock()) {
      throw new BadRequestException(
          isA
              + ", so min and max "
              + (after.isDuration() ? "are plain numbers" : "need a unit, as in 90s, 1h or 3d"));
    }
  }

  /**
   * The offsets, with months at their mean length. Their default step is the base's last digit, a
   * day or a second.
   */
  private Domain.Range offsets() {
    BigDecimal min = Months.meanSeconds(after.min(), after.months().min());
    BigDecimal max = Months.meanSeconds(after.max(), after.months().max());
    BigDecimal stated = Months.meanSeconds(after.step(), after.months().step());
    int given =
        Stream.of(min, max, stated)
            .mapToInt(number -> number.stripTrailingZeros().scale())
            .reduce(0, Math::max);
    if (kind.isReal()) {
      given = Math.max(given, base.shape() instanceof NumberVector numbers ? numbers.scale() : 6);
    }
    Optional<Distribution.Curve> curve = after.distribution().curve();
    if (curve.isPresent() && stated.signum() == 0 && (kind.isReal() || kind.hasClock())) {
      given =
          CurveGrids.decimalsFor(
              new CurveShape(curve.get()),
              new CurveShape.Span(min, max),
              given,
              kind.isReal() ? ScalarType.LONG_DIGITS : ScalarType.TIMESTAMP_SCALE);
    }
    int scale = kind.isReal() ? given : base.type().heldScale();
    int shown = ScalarType.timestamp(given).scale();
    BigDecimal step =
        stated.signum() != 0
            ? stated
            : kind.isTime() ? unit.movePointLeft(shown) : BigDecimal.ONE.movePointLeft(scale);
    if (kind == Kind.DATE
        && Stream.of(after.min(), after.max(), after.step())
            .anyMatch(offset -> offset.remainder(unit).signum() != 0)) {
      throw new BadRequestException(after.column() + " is a date, so the offsets are whole days");
    }
    return Domain.Range.of(
        ScalarType.decimal(
            ScalarType.MAX_PRECISION, kind.isTime() ? Math.min(scale, shown) : scale),
        min,
        max,
        step);
  }

  /**
   * The reader cannot know the base's type, and takes 1M for a million. Hardly anyone means so many
   * days.
   */
  private boolean hasMillions() {
    Stream<BigDecimal> ofCurve =
        after.distribution().draws().stream()
            .flatMap(drawn -> DistributionType.argumentsOf(drawn).entrySet().stream())
            .filter(argument -> argument.getKey().unit().isInColumnsUnit())
            .map(Map.Entry::getValue);
    return Stream.concat(Stream.of(after.min(), after.max(), after.step()), ofCurve)
        .anyMatch(number -> number.abs().compareTo(CENTURIES_OF_DAYS) >= 0);
  }
}
