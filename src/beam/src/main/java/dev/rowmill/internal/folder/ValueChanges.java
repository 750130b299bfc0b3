package dev.rowmill.internal.folder;

import dev.rowmill.format.Avro;
import dev.rowmill.format.Compressed;
import dev.rowmill.format.Csv;
import dev.rowmill.format.Parquet;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Tells whether a folder holds values that were wrong, and that this version makes otherwise. A
 * repair must not mix the two. CHANGELOG.md lists the same changes for users.
 */
final class ValueChanges {
  /** Ends the generator's name in a plan. Plans without it have the first version of the values. */
  static final String CURRENT = "+values.2";

  /**
   * One column's change.
   *
   * @param isCertain false where the plan does not tell whether any value differs
   */
  record Change(String column, String reason, boolean isCertain) {
    String explanation() {
      return "an earlier Rowmill wrote it, and the values of "
          + column
          + (isCertain ? " have" : " may have")
          + " been corrected since ("
          + reason
          + "); see CHANGELOG.md, and write it anew with --overwrite";
    }
  }

  private ValueChanges() {}

  /** Whether the plan's parts come out with the same values in other bytes. */
  static boolean hasOlderEncoding(Plan plan) {
    return isOlder(plan) && (plan.format() instanceof Parquet || plan.format() instanceof Avro);
  }

  /** A certain change if there is one, and else a doubtful one. */
  static Optional<Change> find(Plan plan) {
    if (!isOlder(plan)) {
      return Optional.empty();
    }
    List<Change> changes = new ArrayList<>();
    for (Selection selection : plan.division().selections()) {
      try {
        TableGenerator table = new TableGenerator(selection);
        plan.format().check(table);
        changes.addAll(new FirstValues(selection.spec()).changesOf(selection.table()));
        if (Compressed.plain(plan.format()) instanceof Csv csv && csv.separator().equals("\t")) {
          changes.add(
              new Change(
                  selection.tableName(), "TSV now quotes a value that holds a quote", false));
        }
      } catch (BadRequestException refused) {
        changes.add(
            new Change(selection.tableName(), "it is now refused: " + refused.getMessage(), true));
      }
    }
    return changes.stream()
        .filter(Change::isCertain)
        .findFirst()
        .or(() -> changes.stream().findFirst());
  }

  private static boolean isOlder(Plan plan) {
    return !plan.generator().contains("+values.");
  }
}
