package dev.rowmill.internal.distribution;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.spec.Distribution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The steps of {@link Distribution.Transitions}, with an alias table for each key. Immutable. */
public final class MarkovChain {
  private final AliasTable[] tables;
  private final long[][] targets;

  public MarkovChain(Distribution.Transitions transitions, int keys) {
    Map<Integer, List<Distribution.Transitions.Step>> byKey = new HashMap<>();
    for (Distribution.Transitions.Step step : transitions.steps()) {
      Checks.range("the key before a step", step.from(), 0, keys - 1);
      Checks.range("the key after a step", step.to(), 0, keys - 1);
      byKey.computeIfAbsent(step.from(), from -> new ArrayList<>()).add(step);
    }
    tables = new AliasTable[keys];
    targets = new long[keys][];
    for (int key = 0; key < keys; key++) {
      List<Distribution.Transitions.Step> steps =
          byKey.getOrDefault(key, List.of(new Distribution.Transitions.Step(key, key, 1)));
      double[] weights =
          steps.stream().mapToDouble(Distribution.Transitions.Step::weight).toArray();
      Checks.totalWeight(Arrays.stream(weights).sum());
      tables[key] = new AliasTable(weights);
      targets[key] =
          tables[key].outcomes(index -> steps.get(Math.min(index, steps.size() - 1)).to());
    }
  }

  public int next(int key, long randomBits) {
    return (int) tables[key].pick(randomBits, targets[key]);
  }
}
