package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Literals;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExtractExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.IntervalExpression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;

/** Checks the types of an SQL expression, and adds the steps that evaluate it. */
public final class Expressions {
  /** Of operators in one another, as in a long sum. */
  private static final int MAX_DEPTH = 300;

  private final Kernels kernels;
  private final int depth;

  private Expressions(Kernels kernels, int depth) {
    BadRequestException.checkRange("the depth of an expression", depth, 0, MAX_DEPTH);
    this.kernels = kernels;
    this.depth = depth;
  }

  public static ScalarVector compile(String sql, Kernels kernels) {
    ScalarVector vector =
        new Expressions(kernels, 0)
            .value(SqlText.parse(sql, kernels.host()::nameIgnoringCase))
            .vector();
    if (vector == null) {
      throw new BadRequestException("NULL alone has no type; write CAST(NULL AS int)");
    }
    return vector;
  }

  Kernels kernels() {
    return kernels;
  }

  Expressions in(Kernels branch) {
    return new Expressions(branch, depth);
  }

  Operand inner(Expression expression) {
    return inner(expression, kernels);
  }

  Operand inner(Expression expression, Kernels branch) {
    return new Expressions(branch, depth + 1).value(expression);
  }

  private Operand value(Expression expression) {
    if (expression instanceof NullValue) {
      return Operand.NULL;
    }
    if (expression instanceof StringValue string && string.getPrefix() == null) {
      return new Operand(
          Constants.of(kernels, ScalarType.STRING, string.getNotExcapedValue()),
          string.getNotExcapedValue());
    }
    if (expression instanceof ExpressionList<?> brackets && brackets.size() == 1) {
      return inner(brackets.get(0));
    }
    return Operand.of(vector(expression));
  }

  private ScalarVector vector(Expression expression) {
    if (expression instanceof Column column && column.toString().endsWith(column.getColumnName())) {
      // The parser splits a name at its dots, also inside quotes.
      String name = column.toString().replace("\".\"", ".");
      return kernels
          .host()
          .column(
              name.startsWith("\"")
                  ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
                  : name);
    }
    if (isNumber(expression)
        || (expression instanceof SignedExpression signed
            && signed.getSign() != '~'
            && isNumber(signed.getExpression()))) {
      String text = expression.toString().replace(" ", "");
      return text.contains("e") || text.contains("E")
          ? Constants.of(kernels, ScalarType.DOUBLE, text)
          : Constants.number(kernels, Literals.number(text));
    }
    if (expression instanceof BooleanValue || expression instanceof DateTimeLiteralExpression) {
      return expression instanceof DateTimeLiteralExpression time
          ? Constants.of(
              kernels, Casts.named(time.getType().name()), time.getValue().replace("'", ""))
          : Constants.of(kernels, ScalarType.BOOLEAN, expression.toString());
    }
    if (expression instanceof SignedExpression signed && signed.getSign() != '~') {
      ScalarVector number = inner(signed.getExpression()).or(kernels, ScalarType.INT);
      return Casts.to(
          kernels,
          Arithmetic.MULTIPLY.apply(
              kernels,
              number,
              Constants.number(kernels, BigDecimal.valueOf(signed.getSign() == '-' ? -1 : 1))),
          number.type());
    }
    if (expression instanceof CastExpression cast
        && (cast.keyword == null || cast.keyword.equalsIgnoreCase("cast"))) {
      ScalarType type = Casts.named(cast.getColDataType().toString());
      Operand operand = inner(cast.getLeftExpression());
      return Casts.to(
          kernels,
          type.kind().isNumber() ? operand.or(kernels, type) : operand.as(kernels, type),
          type);
    }
    if (expression instanceof ExtractExpression extract) {
      return Calendar.part(
          kernels,
          extract.getName().toLowerCase(Locale.ROOT),
          inner(extract.getExpression()).as(kernels, ScalarType.TIMESTAMP));
    }
    if (expression instanceof CaseExpression cases) {
      return Branches.cases(this, cases);
    }
    if (expression instanceof Function function) {
      return call(function);
    }
    return expression instanceof BinaryExpression binary ? binary(binary) : condition(expression);
  }

  private ScalarVector condition(Expression expression) {
    if (expression instanceof NotExpression not) {
      return negated(true, inner(not.getExpression()).or(kernels, ScalarType.BOOLEAN));
    }
    if (expression instanceof IsNullExpression isNull) {
      byte[] present = inner(isNull.getLeftExpression()).or(kernels, ScalarType.INT).present();
      boolean wanted = isNull.isNot() || isNull.isUseNotNull();
      return kernels.truths(i -> (present[i] != 0) == wanted);
    }
    if (expression instanceof Between between && !between.isUsingSymmetric()) {
      Operand value = inner(between.getLeftExpression());
      ScalarVector above =
          compare(value, inner(between.getBetweenExpressionStart()), order -> order >= 0);
      return negated(
          between.isNot(),
          Choices.logic(
              kernels,
              above,
              compare(value, inner(between.getBetweenExpressionEnd()), order -> order <= 0),
              false));
    }
    if (expression instanceof InExpression in
        && in.getRightExpression() instanceof ExpressionList<?> list
        && !list.isEmpty()) {
      Operand value = inner(in.getLeftExpression());
      return negated(
          in.isNot(),
          list.stream()
              .map(item -> compare(value, inner(item), order -> order == 0))
              .reduce((a, b) -> Choices.logic(kernels, a, b, true))
              .orElseThrow());
    }
    throw unsupported(expression);
  }

  private ScalarVector binary(BinaryExpression binary) {
    String operator = binary.getStringExpression().toUpperCase(Locale.ROOT);
    if (binary.getRightExpression() instanceof IntervalExpression interval
        && operator.matches("[-+]")) {
      return Intervals.shift(this, binary.getLeftExpression(), interval, operator.equals("-"));
    }
    if (binary.getLeftExpression() instanceof IntervalExpression interval && operator.equals("+")) {
      return Intervals.shift(this, binary.getRightExpression(), interval, false);
    }
    Operand left = inner(binary.getLeftExpression());
    if (operator.equals("AND") || operator.equals("OR")) {
      ScalarVector first = left.or(kernels, ScalarType.BOOLEAN);
      boolean deciding = operator.equals("OR");
      Kernels undecided = kernels.where(Choices.is(first, deciding).negate());
      return Choices.logic(
          kernels,
          first,
          inner(binary.getRightExpression(), undecided).or(kernels, ScalarType.BOOLEAN),
          deciding);
    }
    Operand right = inner(binary.getRightExpression());
    return switch (operator) {
      case "=" -> compare(left, right, order -> order == 0);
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
        Arithmetic arithmetic =
            Arithmetic.withSign(operator).orElseThrow(() -> unsupported(binary));
        ScalarVector a = left.or(kernels, ScalarType.INT);
        ScalarVector b = right.or(kernels, ScalarType.INT);
        yield a.type().kind().isTime() || b.type().kind().isTime()
            ? Calendar.apply(kernels, arithmetic, a, b)
            : arithmetic.apply(kernels, a, b);
      }
    };
  }

  private ScalarVector call(Function function) {
    String name = function.getName().toLowerCase(Locale.ROOT);
    ExpressionList<?> given =
        function.getNamedParameters() != null
            ? function.getNamedParameters()
            : function.getParameters();
    List<Expression> arguments =
        given == null
            ? List.of()
            : given instanceof ParenthesedExpressionList<?> ? List.of(given) : List.copyOf(given);
    Functions.checkCall(name, arguments.size());
    boolean isSubstringFrom =
        function.getNamedParameters() != null
            && name.equals("substring")
            && function.getNamedParameters().getNames().get(1).equalsIgnoreCase("from");
    if (!isSubstringFrom && !function.toString().equals(function.getName() + "(" + given + ")")) {
      throw unsupported(function);
    }
    if (!name.equals("coalesce")) {
      return Functions.call(kernels, name, arguments.stream().map(this::inner).toList());
    }
    return Branches.coalesce(this, arguments);
  }

  ScalarVector compare(Operand left, Operand right, IntPredicate holds) {
    List<ScalarVector> both = Operand.unify(List.of(left, right), unused -> kernels);
    IntUnaryOperator order = Choices.comparison(both.get(0), both.get(1));
    return kernels.truths(i -> holds.test(order.applyAsInt(i)), both.get(0), both.get(1));
  }

  private ScalarVector negated(boolean not, ScalarVector condition) {
    return not ? kernels.truths(Choices.is(condition, false), condition) : condition;
  }

  private static boolean isNumber(Expression expression) {
    return expression instanceof LongValue || expression instanceof DoubleValue;
  }

  private static BadRequestException unsupported(Expression expression) {
    return new BadRequestException(
        Literals.quote(expression.toString())
            + " is not among the SQL that an expression can hold");
  }
}
