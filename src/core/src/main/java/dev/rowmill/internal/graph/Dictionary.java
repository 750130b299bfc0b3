package dev.rowmill.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.random.Divisor;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A node's values as a function of keys that repeat, nulls aside. A reader can then work on each
 * key's value only once.
 *
 * @param size every key is below it
 * @param values the value of each key, as a function of it
 */
public record Dictionary(Node keys, long size, Node values) {
  /** Of more combinations, too few come twice. */
  private static final long MAX_COMBINATIONS = 1L << 30;

  /**
   * The dictionary of a call whose inputs are constants, or have dictionaries.
   *
   * @param combines whether inputs with different keys are worth a key for each combination
   * @param callOn makes the call on other inputs, and is told whether those differ for each key
   */
  static @Nullable Dictionary ofCall(
      List<Node> inputs, boolean combines, BiFunction<List<Node>, Boolean, Node> callOn) {
    Map<Node, Long> sizes = new LinkedHashMap<>();
    boolean differ = true;
    for (Node input : inputs) {
      Dictionary own = input.dictionary();
      if (own != null) {
        sizes.merge(own.keys, own.size, Math::min);
        differ &= own.values.traits().isDistinct();
      } else if (!(input instanceof Call call && call.isConstant())) {
        return null;
      }
    }
    double combinations =
        sizes.values().stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
    if (sizes.size() != 1
        && (sizes.isEmpty() || !combines || combinations == 0 || combinations > MAX_COMBINATIONS)) {
      return null;
    }
    // A combination is a number whose digits, in mixed radix, are the keys.
    Node keys = null;
    long size = 1;
    Map<Node, Node> digits = new HashMap<>();
    for (Map.Entry<Node, Long> next : sizes.entrySet()) {
      keys = keys == null ? next.getKey() : withDigit(keys, size, next.getKey());
      digits.put(next.getKey(), sizes.size() == 1 ? RowNumber.NODE : digit(size, next.getValue()));
      size *= next.getValue();
    }
    return new Dictionary(
        requireNonNull(keys),
        size,
        callOn.apply(inputs.stream().map(input -> byKey(input, digits)).toList(), differ));
  }

  private static Node byKey(Node input, Map<Node, Node> digits) {
    Dictionary own = input.dictionary();
    if (own == null) {
      return input;
    }
    return digits.size() == 1
        ? own.values
        : new Reference(requireNonNull(digits.get(own.keys)), own.size, own.values);
  }

  private static Node withDigit(Node lower, long unit, Node digit) {
    return Call.keys(
        Traits.NONE,
        List.of(lower, digit),
        (in, out, count) -> {
          for (int i = 0; i < count; i++) {
            out[i] = in[0][i] + in[1][i] * unit;
          }
        });
  }

  private static Node digit(long unit, long radix) {
    Divisor own = new Divisor(unit);
    Divisor higher = new Divisor(unit * radix);
    return Call.keys(
        Traits.NONE,
        List.of(RowNumber.NODE),
        (in, out, count) -> {
          for (int i = 0; i < count; i++) {
            out[i] = own.divide(in[0][i]) - higher.divide(in[0][i]) * radix;
          }
        });
  }
}
