package dev.rowmill.internal.language;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Reads the steps of a Markov chain among listed values. */
final class TransitionsReader {
  private TransitionsReader() {}

  /** Null after a fault. */
  static @Nullable Distribution read(SpecValue value, Domain.Listed list) {
    Map<ByteBuffer, Integer> keys = new HashMap<>();
    for (int key = 0; key < list.values().size(); key++) {
      keys.putIfAbsent(ByteBuffer.wrap(Literals.bytes(list.type(), list.values().get(key))), key);
    }
    ToIntFunction<String> keyOf =
        name -> {
          Integer key = keys.get(ByteBuffer.wrap(Literals.bytes(list.type(), name)));
          if (key == null) {
            throw new BadRequestException(
                "this is not among the values" + Suggestions.among(name, list.values()));
          }
          return key;
        };
    SpecMap map = new SpecMap(value);
    List<Distribution.Transitions.Step> steps = new ArrayList<>();
    for (String from : map.keys()) {
      map.get(from, targets -> stepsFrom(keyOf.applyAsInt(from), new SpecMap(targets), keyOf))
          .ifPresent(steps::addAll);
    }
    return map.build(() -> new Distribution.Transitions(steps)).orElse(null);
  }

  private static @Nullable List<Distribution.Transitions.Step> stepsFrom(
      int from, SpecMap targets, ToIntFunction<String> keyOf) {
    List<Distribution.Transitions.Step> steps = new ArrayList<>();
    for (String to : targets.keys()) {
      targets
          .get(
              to,
              weight ->
                  new Distribution.Transitions.Step(
                      from, keyOf.applyAsInt(to), DistributionReader.weight(weight)))
          .ifPresent(steps::add);
    }
    return targets.isBroken() ? null : steps;
  }
}
