package dev.rowmill.internal.folder;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.write.FormatType;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Tells whether a folder holds values that were wrong, and that this version makes otherwise. A
 * repair must not mix the two. CHANGELOG.md lists the same changes for users.
 */
final class ValueChanges {
  /** The version of the values, which each plan records. A correction raises it. */
  static final int CURRENT = 2;

  /** The version of the bytes of Parquet, Avro and gzip, which each plan records too. */
  static final int CURRENT_ENCODING = 4;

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
    return plan.encodingVersion() < CURRENT_ENCODING
        && (plan.format().type().is(FormatType.Trait.BINARY)
            || plan.format().compression().codec() == Codec.GZIP);
  }

  /** A certain change if there is one, and else a doubtful one. */
  static Optional<Change> find(Plan plan, List<TableSlice> tables) {
    if (!isOlder(plan)) {
      return Optional.empty();
    }
    List<Change> changes = new ArrayList<>();
    for (TableSlice table : tables) {
      try {
        plan.format().check(table);
        changes.addAll(ValuesVersion1.changesOf(table.table()));
        if (plan.format().name().equals("tsv")) {
          changes.add(new Change(table.name(), "TSV now quotes a value that holds a quote", false));
        }
      } catch (BadRequestException refused) {
        changes.add(new Change(table.name(), "it is now refused: " + refused.getMessage(), true));
      }
    }
    return changes.stream()
        .filter(Change::isCertain)
        .findFirst()
        .or(() -> changes.stream().findFirst());
  }

  private static boolean isOlder(Plan plan) {
    return plan.valuesVersion() < CURRENT;
  }
}
