package dev.rowmill.internal.change;

import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.util.ArrayList;
import java.util.List;

/** The tables from which a table's rows descend. */
public final class Lineage {
  private Lineage() {}

  /**
   * The table, its parent, and so on. In a cycle, which is refused elsewhere, it stops after a
   * round.
   */
  public static List<Table> of(Spec spec, Table table) {
    List<Table> lineage = new ArrayList<>(List.of(table));
    while (table.growth() instanceof Growth.PerParent per
        && lineage.size() <= spec.tables().size()) {
      table = spec.table(per.parent());
      lineage.add(table);
    }
    return lineage;
  }
}
