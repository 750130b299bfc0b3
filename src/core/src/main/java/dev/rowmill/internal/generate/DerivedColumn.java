package dev.rowmill.internal.generate;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.expr.ExpressionHost;
import dev.rowmill.internal.expr.Expressions;
import dev.rowmill.internal.expr.Kernels;
import dev.rowmill.internal.expr.Offsets;
import dev.rowmill.internal.expr.Texts;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a column from others of its row: a template, an offset or an expression. */
final class DerivedColumn implements ExpressionHost {
  private final Scope scope;
  private final Column column;
  private final Rows rows;

  DerivedColumn(Scope scope, Column column) {
    this(scope, column, scope.rows());
  }

  DerivedColumn(Scope scope, Column column, Rows rows) {
    this.scope = scope;
    this.column = column;
    this.rows = rows;
  }

  /** A row that is not present cannot fail. */
  ScalarVector make(byte @Nullable [] present) {
    Kernels kernels = new Kernels(this, present);
    if (column.values() instanceof Values.Template template) {
      return Texts.join(
          kernels, template.literals(), template.columns().stream().map(this::column).toList());
    }
    scope.steps().expectFailures();
    if (column.values() instanceof Values.After after) {
      ScalarVector base = column(after.column());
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
        BigDecimal unit =
            BigDecimal.valueOf(
                base.type().kind() == Kind.DATE && after.isDuration()
                    ? ScalarType.SECONDS_PER_DAY
                    : 1);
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
    return Expressions.compile(((Values.Expression) column.values()).sql(), kernels);
  }

  @Override
  public ScalarVector column(String name) {
    if (scope.find(name).vector() instanceof ScalarVector scalars) {
      return scalars;
    }
    throw new BadRequestException(
        name + " is an array, map or struct, from which no value can be derived");
  }

  @Override
  public Optional<String> nameIgnoringCase(String name) {
    return scope.nameIgnoringCase(name);
  }

  @Override
  public int capacity() {
    return rows.capacity();
  }

  @Override
  public void reserve(long bytesPerCell) {
    scope.steps().reserve(rows.capacity(), bytesPerCell);
  }

  @Override
  public void addStep(IntConsumer step) {
    scope.steps().addValues(() -> step.accept(rows.count()));
  }

  @Override
  public String placeOf(int index) {
    return scope.pathOf(column) + (scope.isInCollection() ? "" : ", row " + rows.numbers()[index]);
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
    BigDecimal day =
        BigDecimal.valueOf(
            kind == Kind.DATE && after.isDuration() ? ScalarType.SECONDS_PER_DAY : 1);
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
}
