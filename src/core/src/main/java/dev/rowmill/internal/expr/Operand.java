package dev.rowmill.internal.expr;

import dev.rowmill.internal.graph.Node;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value in an expression. NULL has no type, and a quoted literal none for certain, until they
 * meet one.
 *
 * @param node null for NULL
 * @param literal the text of a quoted literal
 */
record Operand(@Nullable Node node, @Nullable String literal) {
  static final Operand NULL = new Operand(null, null);

  static Operand of(Node node) {
    return new Operand(node, null);
  }

  /**
   * The operands in the one type that holds them all. Each is converted only for the rows that its
   * calls see.
   */
  static List<Node> unify(List<Operand> operands, IntFunction<Calls> calls) {
    List<ScalarType> types =
        operands.stream()
            .filter(operand -> operand.literal == null)
            .flatMap(operand -> Stream.ofNullable(operand.node))
            .map(Node::type)
            .toList();
    boolean hasLiteral = operands.stream().anyMatch(operand -> operand.literal != null);
    ScalarType common =
        types.stream()
            .reduce(Casts::common)
            .orElse(hasLiteral ? ScalarType.STRING : ScalarType.INT);
    List<Node> typed =
        IntStream.range(0, operands.size())
            .mapToObj(i -> operands.get(i).as(calls.apply(i), common))
            .toList();
    // A literal can bring a timestamp a longer fraction.
    ScalarType all = typed.stream().map(Node::type).reduce(common, Casts::common);
    return IntStream.range(0, typed.size())
        .mapToObj(i -> Casts.to(calls.apply(i), typed.get(i), all))
        .toList();
  }

  /** The operand's node, in this type if it has no type of its own. */
  Node as(Calls calls, ScalarType type) {
    if (node == null) {
      return Constants.nulls(calls, type);
    }
    return literal == null || type.kind() == Kind.STRING
        ? node
        : Constants.of(calls, type, literal);
  }

  /** The operand's node; for NULL, one of this type. */
  Node or(Calls calls, ScalarType type) {
    return node != null ? node : Constants.nulls(calls, type);
  }
}
