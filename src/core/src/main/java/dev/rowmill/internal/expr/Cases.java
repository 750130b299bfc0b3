package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Switch;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a column of cases, and of the other conditions that stand outside expressions. */
public final class Cases {
  private Cases() {}

  /** A mask of the rows in which a condition is true. */
  public static Node whereTrue(Calls calls, Node condition) {
    return Conditions.whereIs(calls, condition, true);
  }

  /** A mask of the rows in which another is null. */
  public static Node whereNot(Calls calls, Node mask) {
    return Conditions.whereNull(calls, mask);
  }

  /** A mask that is null at each row's own rate, and where that is null. */
  public static Node nullsAt(Calls calls, Node rate, RandomBits bits) {
    Node share =
        Casts.to(
            calls,
            Numbers.require(rate, Kind::isNumber, "a share of nulls", "a number"),
            ScalarType.DOUBLE);
    Node checked =
        Maths.apply(
            calls,
            "share",
            share,
            value ->
                Maths.defined(
                    value, value >= 0 && value <= 1, "the share of nulls must be from 0 to 1"));
    return whereTrue(calls, Comparisons.compare(calls, Maths.random(calls, bits), ">=", checked));
  }

  /**
   * For each row the first value whose mask is present, or else the last, which has none.
   *
   * @param values empty for a case of nulls
   * @param branches the calls of the rows that take each
   * @param type to which each is cast, if any
   */
  public static Node first(
      Calls calls,
      List<Node> masks,
      List<Optional<Node>> values,
      List<Calls> branches,
      @Nullable ScalarType type) {
    List<@Nullable Node> cast = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Node value = values.get(i).orElse(null);
      cast.add(value == null || type == null ? value : cast(branches.get(i), value, type));
    }
    if (type != null) {
      cast.replaceAll(value -> value != null ? value : Constants.nulls(calls, type));
    }
    List<Node> given = cast.stream().flatMap(Stream::ofNullable).toList();
    if (given.isEmpty()) {
      throw new BadRequestException("every case is null, so the column needs a type");
    }
    if (given.stream().anyMatch(value -> !(value.shape() instanceof ScalarVector))) {
      Node nulls = Mask.of(given.get(0), List.of(Constants.nulls(calls, ScalarType.INT)));
      return new Switch(
          Choices.choice(calls, masks),
          cast.stream().<Node>map(value -> value != null ? value : nulls).toList(),
          Cases::commonLeaf);
    }
    commonType(given.stream().map(Node::scalars).toList());
    List<Node> alike =
        Operand.unify(cast.stream().map(value -> new Operand(value, null)).toList(), branches::get);
    return Choices.select(calls, masks, alike, alike.stream().anyMatch(Node::isNullable));
  }

  private static Node cast(Calls calls, Node value, ScalarType type) {
    if (value.shape() instanceof ScalarVector) {
      return Casts.to(calls, value, type);
    }
    if (type.kind() != Kind.STRING) {
      throw new BadRequestException("an array, map or struct cannot become a " + type);
    }
    return TextCodes.json(calls, value);
  }

  private static ScalarType commonType(List<ScalarVector> shapes) {
    try {
      return shapes.stream().map(ScalarVector::type).reduce(Casts::common).orElseThrow();
    } catch (BadRequestException e) {
      throw mixed(shapes, "");
    }
  }

  /** Leaves are only copied, so they must count in one unit. */
  private static ScalarVector commonLeaf(List<ScalarVector> leaves) {
    ScalarType type = commonType(leaves);
    if (!type.kind().isReal()
        && leaves.stream().anyMatch(leaf -> leaf.type().heldScale() != type.heldScale())) {
      throw mixed(leaves, " inside an array, map or struct");
    }
    return Choices.commonShape(type, leaves);
  }

  private static BadRequestException mixed(List<ScalarVector> shapes, String where) {
    return new BadRequestException(
        "the cases have the types "
            + shapes.stream()
                .map(shape -> shape.type().toString())
                .distinct()
                .collect(Collectors.joining(" and "))
            + ", which do not mix"
            + where
            + "; make them alike, or add type: string for their texts");
  }
}
