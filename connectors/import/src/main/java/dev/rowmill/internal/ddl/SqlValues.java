package dev.rowmill.internal.ddl;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import net.sf.jsqlparser.expression.ArrayConstructor;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;

/**
 * Finds the constants and columns in the parser's expressions, behind the brackets and casts that a
 * dump puts around them.
 */
final class SqlValues {
  /** The present, for a check. It is no earlier than any default range's end. */
  private static final String NOW = "2025-01-01";

  private SqlValues() {}

  static Expression bare(Expression expression) {
    if (expression instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
      return bare(list.get(0));
    }
    return expression instanceof CastExpression cast ? bare(cast.getLeftExpression()) : expression;
  }

  static Optional<String> literal(Expression expression) {
    Expression value = bare(expression);
    if (value instanceof SignedExpression signed) {
      return literal(signed.getExpression())
          .map(number -> (signed.getSign() == '-' ? "-" : "") + number);
    }
    return value instanceof StringValue text
        ? Optional.of(text.getValue().replace("''", "'"))
        : value instanceof DateTimeLiteralExpression time
            ? Optional.of(time.getValue().replace("'", ""))
            : value instanceof LongValue
                    || value instanceof DoubleValue
                    || value instanceof BooleanValue
                ? Optional.of(value.toString().toLowerCase(Locale.ROOT))
                : Optional.empty();
  }

  /** A constant, or the present, which only a value before it stays below. */
  static Optional<String> upperBound(Expression expression) {
    return literal(expression)
        .or(() ->
            Optional.of(NOW)
                .filter(unused ->
                    bare(expression)
                        .toString()
                        .matches("(?i)now\\(\\)|current_(date|timestamp)|localtimestamp")));
  }

  /** The constants of a list, an array, or ANY or ALL of one. */
  static Optional<List<String>> literals(Expression expression) {
    Expression value = bare(expression);
    List<? extends Expression> items =
        value instanceof ExpressionList<?> list
            ? list
            : value instanceof ArrayConstructor array ? array.getExpressions() : List.of(value);
    List<String> texts = items.stream().flatMap(item -> literal(item).stream()).toList();
    return texts.size() == items.size() ? Optional.of(texts) : Optional.empty();
  }

  /** The one argument of a call of a function whose name matches. */
  static Optional<Expression> argumentOf(Expression expression, String names) {
    if (bare(expression) instanceof TrimFunction trim && "trim".matches(names)) {
      return Optional.ofNullable(trim.getFromExpression())
          .or(() -> Optional.ofNullable(trim.getExpression()));
    }
    return Optional.of(argumentsOf(expression, names))
        .filter(arguments -> arguments.size() == 1)
        .map(arguments -> arguments.get(0));
  }

  /** None, unless the expression is a call of such a function. */
  static List<Expression> argumentsOf(Expression expression, String names) {
    return bare(expression) instanceof net.sf.jsqlparser.expression.Function call
            && call.getName().toLowerCase(Locale.ROOT).matches(names)
            && call.getParameters() != null
        ? List.copyOf(call.getParameters())
        : List.of();
  }

  /**
   * A column's name as it is written. A change of case or a trim leaves the values that Rowmill
   * would choose as they are.
   */
  static Optional<String> column(Expression expression) {
    return bare(expression) instanceof net.sf.jsqlparser.schema.Column column
        ? Optional.of(column.getColumnName())
        : argumentOf(expression, "upper|lower|b?trim").flatMap(SqlValues::column);
  }
}
