package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Reference;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Choosing among values. All arguments of a call have one type. */
final class Choices {
  private Choices() {}

  /** The least or the greatest of those that are not null. */
  static Node extreme(Calls calls, Node a, Node b, int sign) {
    Node takesFirst =
        calls.mask(
            "extreme " + sign,
            (frame, out) -> {
              long[] signs = new long[out.length];
              byte[] hasA = frame.vector(a).present();
              byte[] hasB = frame.vector(b).present();
              return Comparisons.signs(frame.scalars(a), frame.scalars(b), signs)
                  .andThen(count -> {
                    for (int i = 0; i < count; i++) {
                      out[i] = (byte) (~hasB[i] | (hasA[i] & ~((signs[i] * sign) >> 63)));
                    }
                  });
            },
            a,
            b);
    return select(calls, List.of(takesFirst), List.of(a, b), a.isNullable() && b.isNullable());
  }

  /**
   * For each cell the first value whose mask is present, or else the last value, which has no mask.
   */
  static Node select(Calls calls, List<Node> masks, List<Node> values, boolean nullable) {
    Node choice = choice(calls, masks);
    Node[] arguments = Stream.concat(Stream.of(choice), values.stream()).toArray(Node[]::new);
    Node present =
        calls.mask(
            "select",
            (frame, out) -> {
              long[] chosen = frame.longs(choice);
              byte[][] ofValues = frame.masks(values);
              return count -> {
                for (int i = 0; i < count; i++) {
                  out[i] = ofValues[(int) chosen[i]][i];
                }
              };
            },
            arguments);
    Calls select =
        values.stream().anyMatch(Node::isNullable)
            ? calls.nullOnlyWhere(nullable ? List.of(present) : List.of())
            : calls;
    return select.loop(
        "select",
        commonShape(values.get(0).type(), values.stream().map(Node::scalars).toList()),
        Traits.NONE,
        (frame, out) ->
            pick(
                frame.longs(choice),
                values.stream().map(frame::scalars).toArray(ScalarVector[]::new),
                out),
        arguments);
  }

  /**
   * The index of the first mask that is present, or else their number. As keys, so that a choice
   * among constants has a dictionary.
   */
  static Node choice(Calls calls, List<Node> masks) {
    Node first =
        calls
            .nullOnlyWhere(List.of())
            .longLoop(
                "choice",
                Calls.any(ScalarType.INT),
                (frame, out) -> firstPresent(frame.masks(masks), out),
                masks.toArray(Node[]::new));
    return calls.once(
        List.of("keys", first), () -> new Reference(first, masks.size() + 1L, RowNumber.NODE));
  }

  /** A loop that copies each cell from the vector chosen for it. */
  private static IntConsumer pick(long[] chosen, ScalarVector[] values, ScalarVector out) {
    if (out instanceof TextVector texts) {
      return count -> {
        for (int i = 0; i < count; i++) {
          texts.copy(i, values[(int) chosen[i]], i);
        }
      };
    }
    if (out instanceof RealVector reals) {
      List<IntFunction<double[]>> readers = Stream.of(values).map(Numbers::reals).toList();
      double[][] all = new double[values.length][];
      return count -> {
        Arrays.setAll(all, index -> readers.get(index).apply(count));
        for (int i = 0; i < count; i++) {
          reals.values()[i] = all[(int) chosen[i]][i];
        }
      };
    }
    if (out instanceof WideVector wide) {
      return count -> {
        for (int i = 0; i < count; i++) {
          wide.high()[i] = values[(int) chosen[i]].highBits(i);
          wide.low()[i] = values[(int) chosen[i]].lowBits(i);
        }
      };
    }
    long[][] all = Stream.of(values).map(Choices::lowBits).toArray(long[][]::new);
    long[] numbers = ((NumberVector) out).unscaled();
    return count -> {
      for (int i = 0; i < count; i++) {
        numbers[i] = all[(int) chosen[i]][i];
      }
    };
  }

  private static long[] lowBits(ScalarVector vector) {
    return vector instanceof WideVector wide ? wide.low() : ((NumberVector) vector).unscaled();
  }

  private static IntConsumer firstPresent(byte[][] masks, long[] chosen) {
    return count -> {
      Arrays.fill(chosen, 0, count, masks.length);
      for (int index = masks.length - 1; index >= 0; index--) {
        byte[] mask = masks[index];
        for (int i = 0; i < count; i++) {
          chosen[i] = (index & mask[i]) | (chosen[i] & ~mask[i]);
        }
      }
    };
  }

  static ScalarVector commonShape(ScalarType type, List<ScalarVector> values) {
    if (type.kind().hasLength()) {
      List<TextVector> texts = values.stream().map(TextVector.class::cast).toList();
      return Calls.texts(
          type,
          texts.stream().mapToInt(TextVector::maxLength).max().orElseThrow(),
          texts.stream().map(TextVector::profile).reduce(TextProfile.NONE, TextProfile::or));
    }
    if (type.kind().isReal() || type.kind() == Kind.UUID) {
      return Calls.any(type);
    }
    List<BigInteger> bounds =
        values.stream().flatMap(value -> Numbers.bounds(value, type.heldScale()).stream()).toList();
    return Calls.numbers(type, type.heldScale(), Collections.min(bounds), Collections.max(bounds));
  }
}
