package dev.rowmill.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.graph.Guarded;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the types of an SQL expression, and makes its nodes. */
public final class Expressions {
  private final Calls calls;
  private final Inputs inputs;

  /** What an expression reads, all found before any of its operators is made. */
  private record Inputs(
      RowContext row,
      Map<Syntax.Name, Node> columns,
      IdentityHashMap<Syntax, Aggregated> aggregates) {
    static Inputs of(Syntax.Uses uses, RowContext row) {
      Inputs inputs = new Inputs(row, new HashMap<>(), new IdentityHashMap<>());
      uses.names()
          .forEach(name -> inputs.columns.put(name, row.column(name.text(), name.isQuoted())));
      for (Syntax.Aggregate aggregate : uses.aggregates()) {
        RowContext.Children children =
            row.children(
                aggregate.name(),
                aggregate.uses().names().stream().map(Syntax.Name::text).toList());
        boolean countsRows =
            aggregate.name().equals("count")
                && aggregate.argument() instanceof Syntax.Name name
                && name.text().equalsIgnoreCase(children.table());
        inputs.aggregates.put(
            aggregate,
            new Aggregated(children, countsRows ? null : of(aggregate.uses(), children.row())));
      }
      return inputs;
    }
  }

  /** {@code inputs} are null where the children themselves are counted. */
  private record Aggregated(RowContext.Children children, @Nullable Inputs inputs) {}

  private Expressions(Calls calls, Inputs inputs) {
    this.calls = calls;
    this.inputs = inputs;
  }

  public static Node bind(String sql, Calls calls, RowContext row) {
    ExpressionParser parsed = new ExpressionParser(sql);
    // The inputs first, so that the stack holds only one expression's operators at a time.
    Node node = new Expressions(calls, Inputs.of(parsed.uses(), row)).value(parsed.tree()).node();
    if (node == null) {
      throw new BadRequestException("NULL alone has no type; write CAST(NULL AS int)");
    }
    return node;
  }

  Calls calls() {
    return calls;
  }

  /** The binder of the operands in a branch. */
  Expressions in(Calls branch) {
    return new Expressions(branch, inputs);
  }

  RowContext row() {
    return inputs.row();
  }

  /** The value of an operand that may also be an array, a map or a struct. */
  Node nestedOrScalar(Syntax syntax) {
    return syntax instanceof Syntax.Name name
        ? requireNonNull(inputs.columns().get(name))
        : value(syntax).or(calls, ScalarType.STRING);
  }

  /** The node, if it is no array, map or struct. */
  public static Node requireScalar(Node node, String name) {
    if (!(node.shape() instanceof ScalarVector)) {
      throw new BadRequestException(
          name + " is an array, map or struct, from which no value can be derived but by to_json");
    }
    return node;
  }

  Operand value(Syntax syntax) {
    if (syntax instanceof Syntax.Null) {
      return Operand.NULL;
    }
    if (syntax instanceof Syntax.Quoted quoted) {
      return new Operand(Constants.of(calls, ScalarType.STRING, quoted.text()), quoted.text());
    }
    return Operand.of(syntax instanceof Syntax.Binary binary ? binary(binary) : node(syntax));
  }

  Node compare(Operand left, String operator, Operand right) {
    List<Node> both = Operand.unify(List.of(left, right), unused -> calls);
    return Comparisons.compare(calls, both.get(0), operator, both.get(1));
  }

  private Node node(Syntax syntax) {
    if (syntax instanceof Syntax.Name name) {
      return requireScalar(nestedOrScalar(name), name.text());
    }
    if (syntax instanceof Syntax.Draw draw) {
      return Maths.random(calls, row().bits().fork("random" + draw.place()));
    }
    if (syntax instanceof Syntax.Aggregate aggregate) {
      return aggregate(aggregate);
    }
    if (syntax instanceof Syntax.Numeral number) {
      return number.text().contains("e") || number.text().contains("E")
          ? Constants.of(calls, ScalarType.DOUBLE, number.text())
          : Constants.number(calls, Literals.number(number.text()));
    }
    if (syntax instanceof Syntax.Typed literal) {
      return Constants.of(calls, literal.type(), literal.text());
    }
    if (syntax instanceof Syntax.Unary unary) {
      return unary(unary.operator(), value(unary.operand()));
    }
    if (syntax instanceof Syntax.Cast cast) {
      Operand operand = value(cast.operand());
      ScalarType type = cast.type();
      return Casts.to(
          calls, type.kind().isNumber() ? operand.or(calls, type) : operand.as(calls, type), type);
    }
    if (syntax instanceof Syntax.Extract extract) {
      return TimeFunctions.extract(
          calls, extract.part(), value(extract.operand()).as(calls, ScalarType.TIMESTAMP));
    }
    if (syntax instanceof Syntax.Case cases) {
      return Branches.cases(this, cases);
    }
    if (syntax instanceof Syntax.Call call) {
      return Functions.call(this, call);
    }
    return condition(syntax);
  }

  private Node aggregate(Syntax.Aggregate aggregate) {
    Aggregated found = requireNonNull(inputs.aggregates().get(aggregate));
    RowContext.Children children = found.children();
    Calls ofChild = calls.forOtherRows();
    Node term =
        found.inputs() == null
            ? RowNumber.NODE
            : new Expressions(ofChild, found.inputs())
                .value(aggregate.argument())
                .or(ofChild, ScalarType.INT);
    List<Node> kept = List.of(children.kept());
    return Aggregates.of(
        calls, aggregate.name(), children.rows(), Mask.of(Guarded.of(term, kept), kept));
  }

  private Node condition(Syntax syntax) {
    if (syntax instanceof Syntax.Like like) {
      UnaryOperator<Syntax> folded =
          text -> like.ignoresCase() ? new Syntax.Call("lower", List.of(text)) : text;
      List<Node> texts =
          Stream.of(like.operand(), like.pattern())
              .map(text -> value(folded.apply(text)).or(calls, ScalarType.STRING))
              .map(text -> Numbers.require(text, Kind.STRING::equals, "LIKE", "strings"))
              .toList();
      return TextSearches.like(calls, texts.get(0), texts.get(1), like.escape());
    }
    if (syntax instanceof Syntax.IsNull test) {
      return Conditions.isNull(
          calls, value(test.operand()).or(calls, ScalarType.INT), test.negated());
    }
    if (syntax instanceof Syntax.Between between) {
      List<Operand> all = operands(between.operand(), List.of(between.least(), between.greatest()));
      Node above = compare(all.get(0), ">=", all.get(1));
      return Conditions.logic(calls, above, compare(all.get(0), "<=", all.get(2)), false);
    }
    if (syntax instanceof Syntax.In in) {
      List<Operand> all = operands(in.operand(), in.items());
      return all.stream()
          .skip(1)
          .map(item -> compare(all.get(0), "=", item))
          .reduce((a, b) -> Conditions.logic(calls, a, b, true))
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
    Node first = all.get(0).node();
    if (first != null
        && first.type().equals(ScalarType.FLOAT)
        && all.stream()
            .map(Operand::node)
            .anyMatch(other -> other != null && other.type().equals(ScalarType.DOUBLE))) {
      all.set(0, Operand.of(Casts.to(calls, first, ScalarType.DOUBLE)));
    }
    return all;
  }

  private Node unary(String operator, Operand operand) {
    if (operator.equals("NOT")) {
      return Conditions.not(calls, operand.or(calls, ScalarType.BOOLEAN));
    }
    Node number = operand.or(calls, ScalarType.INT);
    Node sign = Constants.number(calls, BigDecimal.valueOf(operator.equals("-") ? -1 : 1));
    return Casts.to(calls, Arithmetic.MULTIPLY.apply(calls, number, sign), number.type());
  }

  private Node binary(Syntax.Binary binary) {
    String operator = binary.operator();
    if (binary.right() instanceof Syntax.Interval interval && operator.matches("[-+]")) {
      return shift(value(binary.left()), interval, operator.equals("-"));
    }
    if (binary.left() instanceof Syntax.Interval interval && operator.equals("+")) {
      return shift(value(binary.right()), interval, false);
    }
    Operand left = value(binary.left());
    if (operator.equals("AND") || operator.equals("OR")) {
      Node first = left.or(calls, ScalarType.BOOLEAN);
      boolean deciding = operator.equals("OR");
      Expressions undecided =
          in(calls.where(Conditions.whereNull(calls, Conditions.whereIs(calls, first, deciding))));
      return Conditions.logic(
          calls, first, undecided.value(binary.right()).or(calls, ScalarType.BOOLEAN), deciding);
    }
    Operand right = value(binary.right());
    return switch (operator) {
      case "=", "==", "<>", "!=", "<", "<=", ">", ">=" -> compare(left, operator, right);
      case "||" ->
          Texts.join(
              calls,
              List.of("", "", ""),
              List.of(left.or(calls, ScalarType.STRING), right.or(calls, ScalarType.STRING)));
      default -> {
        Arithmetic arithmetic = Arithmetic.withSign(operator).orElseThrow();
        Node a = left.or(calls, ScalarType.INT);
        Node b = right.or(calls, ScalarType.INT);
        yield a.type().kind().isTime() || b.type().kind().isTime()
            ? Calendar.apply(calls, arithmetic, a, b)
            : arithmetic.apply(calls, a, b);
      }
    };
  }

  private Node shift(Operand time, Syntax.Interval interval, boolean back) {
    Node count = value(interval.count()).or(calls, ScalarType.INT);
    return Calendar.addInterval(
        calls,
        time.as(calls, ScalarType.TIMESTAMP),
        back
            ? Arithmetic.SUBTRACT.apply(calls, Constants.of(calls, ScalarType.LONG, "0"), count)
            : count,
        interval.unit());
  }
}
