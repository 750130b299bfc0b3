package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Literals;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Checks the types of an SQL expression, and adds the steps that evaluate it. */
public final class Expressions {
  private final Kernels kernels;

  Expressions(Kernels kernels) {
    this.kernels = kernels;
  }

  public static ScalarVector compile(String sql, Kernels kernels) {
    ExpressionParser parsed = new ExpressionParser(sql);
    Expressions expressions = new Expressions(kernels);
    // The columns first, so that the stack holds only one expression's operators at a time.
    parsed.names().forEach(expressions::column);
    ScalarVector vector = expressions.value(parsed.tree()).vector();
    if (vector == null) {
      throw new BadRequestException("NULL alone has no type; write CAST(NULL AS int)");
    }
    return vector;
  }

  Kernels kernels() {
    return kernels;
  }

  Operand value(Syntax syntax) {
    if (syntax instanceof Syntax.Null) {
      return Operand.NULL;
    }
    if (syntax instanceof Syntax.Quoted quoted) {
      return new Operand(Constants.of(kernels, ScalarType.STRING, quoted.text()), quoted.text());
    }
    return Operand.of(syntax instanceof Syntax.Binary binary ? binary(binary) : vector(syntax));
  }

  ScalarVector compare(Operand left, Operand right, IntPredicate holds) {
    List<ScalarVector> both = Operand.unify(List.of(left, right), unused -> kernels);
    IntUnaryOperator order = Choices.comparison(both.get(0), both.get(1));
    return kernels.truths(i -> holds.test(order.applyAsInt(i)), both.get(0), both.get(1));
  }

  private ScalarVector vector(Syntax syntax) {
    if (syntax instanceof Syntax.Name name) {
      return column(name);
    }
    if (syntax instanceof Syntax.Numeral number) {
      return number.text().contains("e") || number.text().contains("E")
          ? Constants.of(kernels, ScalarType.DOUBLE, number.text())
          : Constants.number(kernels, Literals.number(number.text()));
    }
    if (syntax instanceof Syntax.Typed literal) {
      return Constants.of(kernels, literal.type(), literal.text());
    }
    if (syntax instanceof Syntax.Unary unary) {
      return unary(unary.operator(), value(unary.operand()));
    }
    if (syntax instanceof Syntax.Cast cast) {
      Operand operand = value(cast.operand());
      ScalarType type = cast.type();
      return Casts.to(
          kernels,
          type.kind().isNumber() ? operand.or(kernels, type) : operand.as(kernels, type),
          type);
    }
    if (syntax instanceof Syntax.Extract extract) {
      return Calendar.part(
          kernels, extract.part(), value(extract.operand()).as(kernels, ScalarType.TIMESTAMP));
    }
    if (syntax instanceof Syntax.Case cases) {
      return Branches.cases(this, cases);
    }
    if (syntax instanceof Syntax.Call call) {
      Functions.checkArguments(call.name(), call.arguments().size());
      return call.name().equals("coalesce")
          ? Branches.coalesce(kernels, call.arguments())
          : Functions.call(
              kernels, call.name(), call.arguments().stream().map(this::value).toList());
    }
    return condition(syntax);
  }

  private ScalarVector column(Syntax.Name name) {
    ExpressionHost host = kernels.host();
    return host.column(
        name.isQuoted() ? name.text() : host.nameIgnoringCase(name.text()).orElse(name.text()));
  }

  private ScalarVector condition(Syntax syntax) {
    if (syntax instanceof Syntax.IsNull test) {
      byte[] present = value(test.operand()).or(kernels, ScalarType.INT).present();
      boolean wanted = test.negated();
      return kernels.truths(i -> (present[i] != 0) == wanted);
    }
    if (syntax instanceof Syntax.Between between) {
      List<Operand> all = operands(between.operand(), List.of(between.least(), between.greatest()));
      ScalarVector above = compare(all.get(0), all.get(1), order -> order >= 0);
      return Choices.logic(
          kernels, above, compare(all.get(0), all.get(2), order -> order <= 0), false);
    }
    if (syntax instanceof Syntax.In in) {
      List<Operand> all = operands(in.operand(), in.items());
      return all.stream()
          .skip(1)
          .map(item -> compare(all.get(0), item, order -> order == 0))
          .reduce((a, b) -> Choices.logic(kernels, a, b, true))
          .orElseThrow();
    }
    throw new BadRequestException(
        "an INTERVAL can only be added to a date or timestamp, or taken from one");
  }

  /**
   * A subject and what it is compared with. One double among those makes a float subject a double.
   */
  private List<Operand> operands(Syntax subject, List<Syntax> others) {
    List<Operand> all =
        new ArrayList<>(
            Stream.concat(Stream.of(subject), others.stream()).map(this::value).toList());
    ScalarVector first = all.get(0).vector();
    if (first != null
        && first.type().equals(ScalarType.FLOAT)
        && all.stream()
            .map(Operand::vector)
            .anyMatch(other -> other != null && other.type().equals(ScalarType.DOUBLE))) {
      all.set(0, Operand.of(Casts.to(kernels, first, ScalarType.DOUBLE)));
    }
    return all;
  }

  private ScalarVector unary(String operator, Operand operand) {
    if (operator.equals("NOT")) {
      ScalarVector condition = operand.or(kernels, ScalarType.BOOLEAN);
      return kernels.truths(Choices.is(condition, false), condition);
    }
    ScalarVector number = operand.or(kernels, ScalarType.INT);
    ScalarVector sign =
        Constants.number(kernels, BigDecimal.valueOf(operator.equals("-") ? -1 : 1));
    return Casts.to(kernels, Arithmetic.MULTIPLY.apply(kernels, number, sign), number.type());
  }

  private ScalarVector binary(Syntax.Binary binary) {
    String operator = binary.operator();
    if (binary.right() instanceof Syntax.Interval interval && operator.matches("[-+]")) {
      return shift(value(binary.left()), interval, operator.equals("-"));
    }
    if (binary.left() instanceof Syntax.Interval interval && operator.equals("+")) {
      return shift(value(binary.right()), interval, false);
    }
    Operand left = value(binary.left());
    if (operator.equals("AND") || operator.equals("OR")) {
      ScalarVector first = left.or(kernels, ScalarType.BOOLEAN);
      boolean deciding = operator.equals("OR");
      Expressions undecided = new Expressions(kernels.where(Choices.is(first, deciding).negate()));
      return Choices.logic(
          kernels,
          first,
          undecided.value(binary.right()).or(kernels, ScalarType.BOOLEAN),
          deciding);
    }
    Operand right = value(binary.right());
    return switch (operator) {
      case "=", "==" -> compare(left, right, order -> order == 0);
      case "<>", "!=" -> compare(left, right, order -> order != 0);
      case "<" -> compare(left, right, order -> order < 0);
      case "<=" -> compare(left, right, order -> order <= 0);
      case ">" -> compare(left, right, order -> order > 0);
      case ">=" -> compare(left, right, order -> order >= 0);
      case "||" ->
          Texts.join(
              kernels,
              List.of("", "", ""),
              List.of(left.or(kernels, ScalarType.STRING), right.or(kernels, ScalarType.STRING)));
      default -> {
        Arithmetic arithmetic = Arithmetic.withSign(operator).orElseThrow();
        ScalarVector a = left.or(kernels, ScalarType.INT);
        ScalarVector b = right.or(kernels, ScalarType.INT);
        yield a.type().kind().isTime() || b.type().kind().isTime()
            ? Calendar.apply(kernels, arithmetic, a, b)
            : arithmetic.apply(kernels, a, b);
      }
    };
  }

  private ScalarVector shift(Operand time, Syntax.Interval interval, boolean back) {
    ScalarVector count = value(interval.count()).or(kernels, ScalarType.INT);
    return Calendar.addInterval(
        kernels,
        time.as(kernels, ScalarType.TIMESTAMP),
        back
            ? Arithmetic.SUBTRACT.apply(kernels, Constants.of(kernels, ScalarType.LONG, "0"), count)
            : count,
        interval.unit());
  }
}
