package dev.rowmill.internal.generate;

import dev.rowmill.spec.Column;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the faults that no column shows by itself: by making each, which is also how it is
 * generated.
 */
public final class SpecCheck {
  private SpecCheck() {}

  /** One for each column at fault, and none for those that only depend on one. */
  public static List<BadColumnException> faults(Spec spec) {
    Map<String, BadColumnException> faults = new LinkedHashMap<>();
    Resources resources = new Resources(Map.of());
    for (Table table : spec.tables()) {
      Steps steps = new Steps(1, true);
      Scope scope =
          Scope.of(new Assembly(spec, resources, Map.of(), null, steps), table, new Rows(1));
      List<Runnable> checks = new ArrayList<>();
      table.columns().forEach(column -> checks.add(() -> scope.vector(column)));
      if (!table.unique().isEmpty()) {
        checks.add(() -> Combination.check(scope));
      }
      for (Runnable check : checks) {
        try {
          check.run();
        } catch (BadColumnException fault) {
          faults.putIfAbsent(fault.path(), fault);
          if (steps.isOverLimit()) {
            break;
          }
        }
      }
    }
    Set<String> followOn = new HashSet<>();
    for (Table table : spec.tables()) {
      for (Column column : table.columns()) {
        if (column.values() instanceof Values.Reference reference) {
          String path = table.name() + "." + column.name();
          String target = reference.table() + "." + reference.column();
          if (faults.containsKey(target) && !target.equals(path)) {
            followOn.add(path);
          }
        }
      }
    }
    return faults.values().stream()
        .filter(fault -> !followOn.contains(fault.path()) || followOn.containsAll(faults.keySet()))
        .toList();
  }
}
