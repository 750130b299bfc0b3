package dev.rowmill.internal.generate;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.expr.ExpressionHost;
import dev.rowmill.internal.expr.Expressions;
import dev.rowmill.internal.expr.Kernels;
import dev.rowmill.internal.expr.Texts;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Values;
import java.util.Optional;
import java.util.function.IntConsumer;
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
      return AfterColumn.make(scope, column, after, column(after.column()), kernels);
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
}
