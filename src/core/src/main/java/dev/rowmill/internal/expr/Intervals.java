package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Literals;
import dev.rowmill.spec.ScalarType;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.IntervalExpression;

/** The syntax of intervals. */
final class Intervals {
  private static final Pattern INTERVAL_TEXT = Pattern.compile("'?([-+]?\\d{1,18}) *([a-zA-Z]*)'?");

  private Intervals() {}

  /** For INTERVAL 3 DAY, INTERVAL '3' DAY, INTERVAL '3 days' and INTERVAL (n) DAY. */
  static ScalarVector shift(
      Expressions sql, Expression time, IntervalExpression interval, boolean back) {
    Kernels kernels = sql.kernels();
    String unit =
        interval.getIntervalQualifier() != null
            ? interval.getIntervalQualifier().toString()
            : Objects.requireNonNullElse(interval.getIntervalType(), "");
    Matcher text = INTERVAL_TEXT.matcher(Objects.requireNonNullElse(interval.getParameter(), ""));
    boolean isLiteral = text.matches();
    if ((isLiteral && text.group(2).isEmpty() == unit.isEmpty())
        || (!isLiteral && (interval.getExpression() == null || unit.isEmpty()))) {
      throw new BadRequestException(
          "expected an interval such as INTERVAL 3 DAY or INTERVAL (n) HOUR, but got "
              + Literals.quote(interval.toString()));
    }
    ScalarVector count =
        isLiteral
            ? Constants.number(kernels, Literals.number(text.group(1)))
            : sql.inner(withoutKeyword(interval.getExpression())).or(kernels, ScalarType.INT);
    return Calendar.addInterval(
        kernels,
        sql.inner(time).as(kernels, ScalarType.TIMESTAMP),
        back
            ? Arithmetic.SUBTRACT.apply(kernels, Constants.of(kernels, ScalarType.LONG, "0"), count)
            : count,
        unit.isEmpty() ? text.group(2) : unit);
  }

  /** The parser takes INTERVAL (n) for a call. */
  private static Expression withoutKeyword(Expression count) {
    return count instanceof Function call
            && call.getName().equalsIgnoreCase("interval")
            && call.getParameters() != null
        ? call.getParameters()
        : count;
  }
}
