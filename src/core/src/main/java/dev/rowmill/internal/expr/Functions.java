package dev.rowmill.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.View;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The functions that an expression can call. An instance is one call, and gives its arguments in
 * the types that the function needs.
 */
final class Functions {
  private record Definition(int minArguments, int maxArguments, Function<Functions, Node> body) {}

  private static final Map<String, Definition> ALL = new TreeMap<>();

  static {
    define("abs", 1, 1, Functions::abs);
    define("round", 1, 2, f -> f.round(RoundingMode.HALF_UP, Casts::roundHalfAway));
    define("floor", 1, 1, f -> f.round(RoundingMode.FLOOR, Math::floor));
    define("ceil ceiling", 1, 1, f -> f.round(RoundingMode.CEILING, Math::ceil));
    define("mod", 2, 2, f -> Arithmetic.REMAINDER.apply(f.calls, f.number(0), f.number(1)));
    define("least", 1, 1000, f -> f.extreme(-1));
    define("greatest", 1, 1000, f -> f.extreme(1));
    define("coalesce", 1, 1000, f -> Branches.coalesce(f.sql, f.arguments));
    define("nullif", 2, 2, Functions::nullIf);
    define("lower upper", 1, 1, f -> Texts.changeCase(f.calls, f.text(0), f.name.equals("upper")));
    define("length", 1, 1, f -> Texts.length(f.calls, f.text(0)));
    define("substring substr", 2, 3, Functions::substring);
    define("lpad rpad", 2, 3, Functions::pad);
    define(
        "left right",
        2,
        2,
        f -> Texts.end(f.calls, f.text(0), f.integer(1), f.name.equals("left")));
    define("trim ltrim rtrim", 1, 2, Functions::trim);
    define("replace", 3, 3, f -> TextSearches.replace(f.calls, f.text(0), f.text(1), f.text(2)));
    define(
        "split_part",
        3,
        3,
        f -> TextSearches.splitPart(f.calls, f.text(0), f.text(1), f.integer(2)));
    define("concat", 1, 1000, Functions::concat);
    define("strip_accents", 1, 1, f -> TextCodes.stripAccents(f.calls, f.text(0)));
    define(
        "md5",
        1,
        1,
        f ->
            TextCodes.md5(
                f.calls, f.argument(0, ScalarType.STRING, Kind::hasLength, "a string or bytes")));
    define("to_json", 1, 1, f -> TextCodes.json(f.calls, f.sql.nestedOrScalar(f.arguments.get(0))));
    define("sin", 1, 1, f -> f.ofDouble(StrictMath::sin));
    define("cos", 1, 1, f -> f.ofDouble(StrictMath::cos));
    define("exp", 1, 1, f -> f.ofDouble(StrictMath::exp));
    define("ln", 1, 1, f -> f.ofDouble(value -> StrictMath.log(Maths.positive(value))));
    define("log10", 1, 1, f -> f.ofDouble(value -> StrictMath.log10(Maths.positive(value))));
    define("sqrt", 1, 1, f -> f.ofDouble(Maths::squareRoot));
    define("pow power", 2, 2, f -> Maths.power(f.calls, f.number(0), f.number(1)));
    define("sign", 1, 1, f -> Maths.sign(f.calls, f.number(0)));
    define("pi", 0, 0, f -> Constants.of(f.calls, ScalarType.DOUBLE, "3.141592653589793"));
    define("row_number", 0, 0, Functions::rowNumber);
    define(
        "previous",
        1,
        1,
        f -> Aggregates.previous(f.calls, f.sql.row().siblings(f.name), f.atOtherRows()));
    define("last_batch", 0, 0, Functions::lastBatch);
    define("running_sum", 1, 1, Functions::runningSum);
    define(
        TimeFunctions.FIELD_NAMES + " epoch",
        1,
        1,
        f -> TimeFunctions.extract(f.calls, f.name, f.time(0)));
    define("epoch_ms", 1, 1, f -> TimeFunctions.epochMillis(f.calls, f.time(0)));
    define("strftime", 2, 2, Functions::strftime);
    define(
        "date_trunc",
        2,
        2,
        f -> TimeFunctions.truncate(f.calls, f.quoted(0, "'month'"), f.time(1)));
    define("date_diff", 3, 3, Functions::dateDiff);
  }

  private final Expressions sql;
  private final Calls calls;
  private final String name;
  private final List<Syntax> arguments;

  private Functions(Expressions sql, Syntax.Call call) {
    this.sql = sql;
    calls = sql.calls();
    name = call.name();
    arguments = call.arguments();
  }

  static void checkName(String name) {
    if (!ALL.containsKey(name)) {
      throw new BadRequestException(
          "there is no function "
              + name
              + Suggestions.among(
                  name,
                  Stream.of(ALL.keySet(), Aggregates.NAMES, List.of("random"))
                      .flatMap(Collection::stream)
                      .sorted()
                      .toList()));
    }
  }

  static Node call(Expressions sql, Syntax.Call call) {
    Definition function = requireNonNull(ALL.get(call.name()));
    Checks.range(
        "the number of arguments of " + call.name(),
        call.arguments().size(),
        function.minArguments(),
        function.maxArguments());
    return function.body().apply(new Functions(sql, call));
  }

  private static void define(
      String names, int minArguments, int maxArguments, Function<Functions, Node> body) {
    Stream.of(names.split(" "))
        .forEach(name -> ALL.put(name, new Definition(minArguments, maxArguments, body)));
  }

  private Node abs() {
    Node value = number(0);
    Node negated =
        Arithmetic.SUBTRACT.apply(calls, Constants.number(calls, BigDecimal.ZERO), value);
    return Choices.extreme(calls, value, Casts.to(calls, negated, value.type()), 1);
  }

  private Node extreme(int sign) {
    return Operand.unify(arguments.stream().map(sql::value).toList(), unused -> calls).stream()
        .reduce((a, b) -> Choices.extreme(calls, a, b, sign))
        .orElseThrow();
  }

  private Node nullIf() {
    List<Operand> both = arguments.stream().map(sql::value).toList();
    Node equal = Conditions.whereIs(calls, sql.compare(both.get(0), "=", both.get(1)), true);
    ScalarType common = Operand.unify(both, unused -> calls).get(0).type();
    return calls.masked(both.get(0).as(calls, common), List.of(Conditions.whereNull(calls, equal)));
  }

  private Node substring() {
    return Texts.substring(calls, text(0), integer(1), arguments.size() > 2 ? integer(2) : null);
  }

  private Node pad() {
    return Texts.pad(
        calls,
        text(0),
        integer(1),
        arguments.size() > 2 ? text(2) : Constants.of(calls, ScalarType.STRING, " "),
        name.equals("lpad"));
  }

  private Node trim() {
    Node characters =
        arguments.size() > 1
            ? text(1)
            : Constants.of(calls, ScalarType.STRING, TextSearches.SPACES);
    return TextSearches.trim(
        calls, text(0), characters, !name.equals("rtrim"), !name.equals("ltrim"));
  }

  /** Unlike ||, it takes a null for an empty string. */
  private Node concat() {
    List<Node> texts = new ArrayList<>();
    for (Syntax argument : arguments) {
      Node value = sql.value(argument).or(calls, ScalarType.STRING);
      Node text = value.isNullable() ? Casts.to(calls, value, ScalarType.STRING) : value;
      texts.add(
          value.isNullable()
              ? Choices.select(
                  calls,
                  List.of(text),
                  List.of(text, Constants.of(calls, ScalarType.STRING, "")),
                  false)
              : text);
    }
    return Texts.join(calls, Collections.nCopies(texts.size() + 1, ""), texts);
  }

  private Node ofDouble(DoubleUnaryOperator function) {
    return Maths.apply(calls, name, number(0), function);
  }

  private Node rowNumber() {
    Node row = sql.row().rowNumber();
    return calls.eachCell(
        name,
        RowNumber.NODE.scalars(),
        (frame, out) -> {
          long[] rows = frame.longs(row);
          return i -> ((NumberVector) out).unscaled()[i] = rows[i] + 1;
        },
        row);
  }

  private Node lastBatch() {
    Node batch = sql.row().lastBatch();
    return calls.eachCell(
        name,
        new NumberVector(ScalarType.INT, 0, 0, View.MAX_BATCH, 0),
        (frame, out) -> {
          long[] batches = frame.longs(batch);
          return i -> ((NumberVector) out).unscaled()[i] = batches[i];
        },
        batch);
  }

  private Node runningSum() {
    return Aggregates.sum(
        calls, name, Aggregates.withinLimit(sql.row().siblings(name), name), atOtherRows());
  }

  private Node atOtherRows() {
    Calls others = calls.forOtherRows();
    return Aggregates.requireUnchanging(
        sql.in(others).value(arguments.get(0)).or(others, ScalarType.INT), name);
  }

  /** The pattern can come first or second. */
  private Node strftime() {
    int pattern =
        arguments.get(1) instanceof Syntax.Quoted || !(arguments.get(0) instanceof Syntax.Quoted)
            ? 1
            : 0;
    return TimeFunctions.strftime(calls, time(1 - pattern), quoted(pattern, "'%d/%m/%Y'"));
  }

  private Node dateDiff() {
    List<Operand> both = arguments.stream().skip(1).map(sql::value).toList();
    boolean areOfDay =
        both.stream()
            .flatMap(
                operand -> Stream.ofNullable(operand.literal() == null ? operand.node() : null))
            .limit(1)
            .anyMatch(node -> node.type().kind() == Kind.TIME);
    List<Node> times =
        both.stream()
            .map(operand -> operand.as(calls, areOfDay ? ScalarType.TIME : ScalarType.TIMESTAMP))
            .map(time ->
                Numbers.require(
                    time,
                    kind -> (kind == Kind.TIME) == areOfDay,
                    name,
                    areOfDay ? "two times of day" : "two dates or timestamps"))
            .toList();
    return TimeFunctions.difference(calls, quoted(0, "'day'"), times.get(0), times.get(1));
  }

  private Node time(int index) {
    return sql.value(arguments.get(index)).as(calls, ScalarType.TIMESTAMP);
  }

  private String quoted(int index, String example) {
    if (!(arguments.get(index) instanceof Syntax.Quoted quoted)) {
      throw new BadRequestException(
          name + " needs a text in quotes as argument " + (index + 1) + ", such as " + example);
    }
    return quoted.text();
  }

  private Node round(RoundingMode mode, DoubleUnaryOperator toWhole) {
    Node value = number(0);
    NumberVector places =
        (NumberVector)
            (arguments.size() > 1 ? integer(1) : Constants.number(calls, BigDecimal.ZERO)).shape();
    if (places.min() != places.max()
        || places.isNullable()
        || Math.abs(places.min()) > ScalarType.LONG_DIGITS) {
      throw new BadRequestException("the digits of round must be a constant from -18 to 18");
    }
    int digits = (int) places.min();
    ScalarType type = value.type();
    if (type.kind().isReal()) {
      double unit = (double) Numbers.power(Math.abs(digits));
      return calls
          .keepingOrder(digits == 0)
          .reals(
              name + digits,
              type,
              frame -> {
                ScalarVector cells = frame.scalars(value);
                return i -> {
                  double given = cells.real(i);
                  double rounded =
                      digits >= 0
                          ? toWhole.applyAsDouble(given * unit) / unit
                          : toWhole.applyAsDouble(given / unit) * unit;
                  return Double.isFinite(rounded) ? rounded : given;
                };
              },
              value);
    }
    if (digits >= type.scale()) {
      return value;
    }
    ScalarType rounded =
        type.kind().isInteger()
            ? type
            : Numbers.decimal(Numbers.wholeDigits(type) + 1, Math.max(0, digits));
    if (digits >= 0) {
      return Casts.rescaled(calls, value, rounded, mode);
    }
    return calls.decimals(
        name + digits,
        Calls.any(rounded),
        frame -> {
          IntFunction<BigDecimal> decimals = Numbers.decimals(frame.scalars(value));
          return i -> decimals.apply(i).setScale(digits, mode);
        },
        value);
  }

  private Node number(int index) {
    return argument(index, ScalarType.INT, Kind::isNumber, "a number");
  }

  private Node integer(int index) {
    return argument(
        index, ScalarType.INT, Kind::isInteger, "a whole number as argument " + (index + 1));
  }

  private Node text(int index) {
    return argument(
        index, ScalarType.STRING, Kind.STRING::equals, "a string as argument " + (index + 1));
  }

  private Node argument(int index, ScalarType ofNull, Predicate<Kind> kinds, String what) {
    return Numbers.require(sql.value(arguments.get(index)).or(calls, ofNull), kinds, name, what);
  }
}
