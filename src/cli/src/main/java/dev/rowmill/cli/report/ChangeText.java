package dev.rowmill.cli.report;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.change.Lineage;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.spec.Changes;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.View;
import java.util.ArrayList;
import java.util.List;

/** A table's changes in words. */
public final class ChangeText {
  private ChangeText() {}

  /** Says which batches some rows are of. */
  public static String rows(View view, String rows) {
    return rows
        + (!view.isChanges()
            ? " after batch "
            : view.batches() == 1 ? " of batch " : " of batches " + view.first() + " to ")
        + view.last();
  }

  /** What each batch does to the table, and which batches are meant. */
  public static String plan(TableSlice table) {
    Spec spec = table.spec().spec();
    List<Table> lineage = Lineage.of(spec, spec.table(table.name()));
    Changes changes = lineage.get(0).changes();
    List<String> effects = new ArrayList<>();
    for (Table owner : lineage) {
      boolean isOwn = owner.name().equals(table.name());
      if (owner.changes().insert() > 0) {
        effects.add(
            "inserts " + (isOwn ? Quantities.percent(changes.insert()) : "with " + owner.name()));
      }
      if (isOwn && changes.update() > 0) {
        effects.add(
            "updates "
                + Quantities.percent(changes.update())
                + " ("
                + String.join(", ", table.spec().updatedColumns(table.name()))
                + ")");
      }
      if (owner.changes().delete() > 0) {
        effects.add(
            "deletes " + (isOwn ? Quantities.percent(changes.delete()) : "with " + owner.name()));
      }
    }
    if (table.spec().followsChildren(table.name())) {
      effects.add("updates the rows whose totals it moves");
    }
    View view = spec.view();
    return (view.last() == 0
            ? "the base"
            : rows(view, view.isChanges() ? "the changes" : "the rows"))
        + "; "
        + (effects.isEmpty() ? "no batch changes it" : "each batch " + String.join(", ", effects));
  }
}
