package dev.rowmill.internal.ddl;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;

/**
 * Turns a condition into rules that are enough to meet it: ranges, lists, lengths, nulls, and
 * comparisons of two columns.
 */
final class CheckReader {
  /** Something that the rows are to meet. */
  sealed interface Rule {}

  /** A rule about two columns. */
  sealed interface Comparison extends Rule {
    List<PlannedColumn> columns();

    String operator();
  }

  record Narrow(PlannedColumn column, Consumer<Allowed> narrowing) implements Rule {}

  record Nullness(PlannedColumn column, boolean isNull) implements Rule {}

  record Order(PlannedColumn low, PlannedColumn high, boolean isStrict) implements Comparison {
    @Override
    public List<PlannedColumn> columns() {
      return List.of(low, high);
    }

    @Override
    public String operator() {
      return isStrict ? "<" : "<=";
    }
  }

  record Differ(PlannedColumn one, PlannedColumn other) implements Comparison {
    @Override
    public List<PlannedColumn> columns() {
      return List.of(one, other);
    }

    @Override
    public String operator() {
      return "<>";
    }
  }

  private static final Map<String, String> MIRRORED =
      Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");

  private final Function<String, Optional<PlannedColumn>> columns;

  /** {@code columns} finds one by its name in SQL. */
  CheckReader(Function<String, Optional<PlannedColumn>> columns) {
    this.columns = columns;
  }

  /** The conditions that must all hold. */
  static List<Expression> partsOf(Expression condition) {
    return SqlValues.bare(condition) instanceof AndExpression both
        ? Stream.concat(
                partsOf(both.getLeftExpression()).stream(),
                partsOf(both.getRightExpression()).stream())
            .toList()
        : List.of(SqlValues.bare(condition));
  }

  /** Nothing for a condition that is beyond the rules. */
  Optional<List<Rule>> read(Expression condition) {
    List<Rule> rules = new ArrayList<>();
    for (Expression part : partsOf(condition)) {
      Optional<List<Rule>> own = part instanceof OrExpression ? anyOf(choicesOf(part)) : one(part);
      if (own.isEmpty()) {
        return own;
      }
      rules.addAll(own.get());
    }
    return Optional.of(rules);
  }

  private static List<Expression> choicesOf(Expression condition) {
    return SqlValues.bare(condition) instanceof OrExpression either
        ? Stream.concat(
                choicesOf(either.getLeftExpression()).stream(),
                choicesOf(either.getRightExpression()).stream())
            .toList()
        : List.of(SqlValues.bare(condition));
  }

  /**
   * Values of one column make a list. Of other choices one is enough, and that with the fewest
   * nulls is taken.
   */
  private Optional<List<Rule>> anyOf(List<Expression> choices) {
    List<EqualsTo> equal =
        choices.stream()
            .filter(EqualsTo.class::isInstance)
            .map(EqualsTo.class::cast)
            .filter(choice -> SqlValues.literal(choice.getRightExpression()).isPresent())
            .toList();
    if (equal.size() > 1
        && equal.stream().map(choice -> columnOf(choice.getLeftExpression())).distinct().count()
            == 1) {
      return list(
          equal.get(0).getLeftExpression(),
          Optional.of(
              equal.stream()
                  .flatMap(choice -> SqlValues.literal(choice.getRightExpression()).stream())
                  .toList()),
          false);
    }
    return choices.stream()
        .flatMap(choice -> read(choice).stream())
        .filter(CheckReader::isPossible)
        .min(
            Comparator.comparingLong(rules ->
                rules.stream()
                    .filter(rule -> rule instanceof Nullness nulls && nulls.isNull())
                    .count()));
  }

  private static boolean isPossible(List<Rule> rules) {
    return rules.stream()
            .allMatch(rule ->
                !(rule instanceof Nullness nulls)
                    || (nulls.isNull() ? !nulls.column().isRequired : !nulls.column().isAlwaysNull))
        && rules.stream()
            .allMatch(rule ->
                !(rule instanceof Narrow narrow)
                    || narrow.column().narrowed(narrow.narrowing()).isPresent());
  }

  private Optional<List<Rule>> one(Expression condition) {
    if (condition instanceof IsNullExpression test) {
      return columnOf(test.getLeftExpression())
          .map(column -> List.of(new Nullness(column, !test.isNot() && !test.isUseNotNull())));
    }
    if (condition instanceof InExpression in) {
      return list(in.getLeftExpression(), SqlValues.literals(in.getRightExpression()), in.isNot());
    }
    if (condition instanceof Between between && !between.isNot()) {
      return compare(between.getLeftExpression(), ">=", between.getBetweenExpressionStart())
          .flatMap(low ->
              compare(between.getLeftExpression(), "<=", between.getBetweenExpressionEnd())
                  .map(high -> Stream.concat(low.stream(), high.stream()).toList()));
    }
    if (!(condition instanceof ComparisonOperator comparison)) {
      return Optional.empty();
    }
    String operator = comparison.getStringExpression().replace("!=", "<>");
    Optional<List<Rule>> ofNulls =
        oneOfSeveral(comparison, operator).or(() -> agreement(comparison, operator));
    if (ofNulls.isPresent()) {
      return ofNulls;
    }
    Optional<Expression> many =
        SqlValues.argumentOf(
            comparison.getRightExpression(),
            operator.equals("=") ? "any" : operator.equals("<>") ? "all" : "");
    if (many.isPresent()) {
      return list(
          comparison.getLeftExpression(), SqlValues.literals(many.get()), operator.equals("<>"));
    }
    return compare(comparison.getLeftExpression(), operator, comparison.getRightExpression())
        .or(() ->
            compare(
                comparison.getRightExpression(),
                MIRRORED.getOrDefault(operator, operator),
                comparison.getLeftExpression()));
  }

  /** In num_nonnulls(a, b) = 1, one column gets the values and the others none. */
  private Optional<List<Rule>> oneOfSeveral(ComparisonOperator comparison, String operator) {
    List<Expression> arguments =
        SqlValues.argumentsOf(comparison.getLeftExpression(), "num_nonnulls");
    List<PlannedColumn> all =
        arguments.stream().flatMap(argument -> columnOf(argument).stream()).toList();
    if (all.isEmpty()
        || all.size() < arguments.size()
        || !operator.endsWith("=")
        || !SqlValues.literal(comparison.getRightExpression()).equals(Optional.of("1"))) {
      return Optional.empty();
    }
    return all.stream()
        .map(filled ->
            all.stream().<Rule>map(column -> new Nullness(column, !column.equals(filled))).toList())
        .filter(CheckReader::isPossible)
        .findFirst();
  }

  /**
   * Two conditions are equal if both hold. Two tests for null differ if one holds and the other
   * does not.
   */
  private Optional<List<Rule>> agreement(ComparisonOperator comparison, String operator) {
    List<Rule> left = read(comparison.getLeftExpression()).orElse(null);
    List<Rule> right = read(comparison.getRightExpression()).orElse(null);
    if (left != null
        && right != null
        && operator.equals("<>")
        && right.size() == 1
        && right.get(0) instanceof Nullness test
        && SqlValues.bare(comparison.getRightExpression()) instanceof IsNullExpression) {
      right = List.of(new Nullness(test.column(), !test.isNull()));
    } else if (!operator.equals("=")) {
      return Optional.empty();
    }
    return left == null || right == null
        ? Optional.empty()
        : Optional.of(Stream.concat(left.stream(), right.stream()).toList());
  }

  private Optional<List<Rule>> compare(Expression left, String operator, Expression right) {
    boolean isStrict = !operator.endsWith("=");
    Optional<PlannedColumn> measured =
        SqlValues.argumentOf(left, "(char_|character_|octet_)?length|len").flatMap(this::columnOf);
    if (measured.isPresent()) {
      return SqlValues.literal(right)
          .filter(number -> number.matches("\\d{1,9}") && operator.matches("[<>]=?|="))
          .map(Integer::valueOf)
          .map(length ->
              List.of(
                  new Narrow(
                      measured.get(),
                      allowed -> {
                        allowed.minLength =
                            operator.startsWith("<")
                                ? allowed.minLength
                                : Math.max(allowed.minLength, length + (isStrict ? 1 : 0));
                        allowed.maxLength =
                            operator.startsWith(">")
                                ? allowed.maxLength
                                : Math.min(allowed.maxLength, length - (isStrict ? 1 : 0));
                      })));
    }
    PlannedColumn column = columnOf(left).orElse(null);
    PlannedColumn other = columnOf(right).orElse(null);
    if (column != null && other != null) {
      return operator.equals("<>")
          ? Optional.of(List.of(new Differ(column, other)))
          : operator.matches("<=?")
              ? Optional.of(List.of(new Order(column, other, isStrict)))
              : Optional.empty();
    }
    if (operator.equals("=") || operator.equals("<>")) {
      return list(left, SqlValues.literal(right).map(List::of), operator.equals("<>"));
    }
    if (column == null || !column.allowed.isRange() || !MIRRORED.containsKey(operator)) {
      return Optional.empty();
    }
    boolean isUpper = operator.startsWith("<");
    return (isUpper ? SqlValues.upperBound(right) : SqlValues.literal(right))
        .flatMap(text -> numberOf(column.allowed.type, text))
        .map(bound ->
            List.of(
                new Narrow(
                    column,
                    allowed -> {
                      if (isUpper) {
                        allowed.atMost(bound, isStrict);
                      } else {
                        allowed.atLeast(bound, isStrict);
                      }
                    })));
  }

  private Optional<List<Rule>> list(
      Expression subject, Optional<List<String>> values, boolean isNegated) {
    PlannedColumn column = columnOf(subject).orElse(null);
    if (column == null || values.isEmpty() || column.allowed.nested != null) {
      return Optional.empty();
    }
    ScalarType type = column.allowed.type;
    List<BigDecimal> numbers =
        !column.allowed.isRange()
            ? List.of()
            : values.get().stream().flatMap(text -> numberOf(type, text).stream()).toList();
    if (column.allowed.isRange() && numbers.size() < values.get().size()) {
      return Optional.empty();
    }
    List<String> texts =
        column.allowed.isRange()
            ? numbers.stream()
                .map(number -> Literals.show(type, number.stripTrailingZeros()))
                .toList()
            : values.get();
    return Optional.of(
        List.of(
            new Narrow(
                column,
                allowed -> {
                  if (!isNegated) {
                    allowed.keepOnly(texts);
                  } else if (allowed.values != null || type.kind() == Kind.BOOLEAN) {
                    allowed.values =
                        Objects.requireNonNullElse(allowed.values, List.of("false", "true"))
                            .stream()
                            .filter(value -> !texts.contains(value))
                            .toList();
                  } else {
                    // No string that Rowmill makes up is empty, or likely to be one of a few words.
                    numbers.stream()
                        .filter(allowed::holds)
                        .max(Comparator.naturalOrder())
                        .ifPresent(greatest -> allowed.atLeast(greatest, true));
                  }
                })));
  }

  static Optional<BigDecimal> numberOf(ScalarType type, String text) {
    try {
      return Optional.of(
          type.kind().isNumber()
              ? Literals.number(text)
              : type.kind() == Kind.DATE
                  ? Literals.value(ScalarType.TIMESTAMP, text)
                      .divide(BigDecimal.valueOf(ScalarType.SECONDS_PER_DAY), MathContext.DECIMAL64)
                  : Literals.value(type, text));
    } catch (BadRequestException ofAnotherType) {
      return Optional.empty();
    }
  }

  private Optional<PlannedColumn> columnOf(Expression expression) {
    return SqlValues.column(expression).flatMap(columns);
  }
}
