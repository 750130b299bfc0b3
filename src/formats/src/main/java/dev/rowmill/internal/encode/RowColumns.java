package dev.rowmill.internal.encode;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.KeySpace;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.DictionaryWriter;
import dev.rowmill.internal.text.JoinedWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Makes the writers of a table's columns for a {@link RecordEncoder}, and has small domains
 * rendered only once.
 */
public final class RowColumns {
  /** Copying a ready text beats making it only while all of them stay in the processor's cache. */
  private static final long DICTIONARY_BYTES = 4 << 20;

  /** And only if each is used about this often. */
  private static final int ROWS_PER_ENTRY = 16;

  /**
   * Numbers as short as this cost little more than a copy, so that only a few are worth their room.
   */
  private static final int SHORT_NUMBER_BYTES = 7;

  private static final int FEW_NUMBERS = 1024;

  private final TableSlice table;
  private final Batch batch;
  private final Function<Vector, CellWriter> cells;

  /** {@code cells} makes the writer of a vector, its nulls included. */
  public RowColumns(TableGenerator table, Function<Vector, CellWriter> cells) {
    this.table = table.slice();
    batch = table.newBatch(table.slice().columns().keySet(), dictionaries(table, cells));
    this.cells = cells;
  }

  /** Records with a separator between the cells, and an end after them. */
  public RecordEncoder joined(String separator, String end) {
    return labelled((name, first) -> first ? "" : separator, end);
  }

  /**
   * Records with a text before each cell, which the column's name and place give, and an end after
   * them.
   */
  public RecordEncoder labelled(
      BiFunction<String, Boolean, String> labelOfNameAndFirst, String end) {
    List<String> names = List.copyOf(batch.columns().keySet());
    List<Vector> vectors = batch.vectors();
    List<CellWriter> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String before = i == 0 ? labelOfNameAndFirst.apply(names.get(0), true) : "";
      String after =
          i + 1 == names.size() ? end : labelOfNameAndFirst.apply(names.get(i + 1), false);
      fields.add(
          table.column(names.get(i)).lines().isPresent()
              ? JoinedWriter.between(
                  before, CellWriter.verbatim((TextVector) vectors.get(i)), after)
              : field(before, vectors.get(i), after));
    }
    return new RecordEncoder(batch, new JoinedWriter(vectors.get(0), fields));
  }

  private CellWriter field(String before, Vector vector, String after) {
    if (!(vector instanceof DictionaryVector keys)) {
      return JoinedWriter.between(before, cells.apply(vector), after);
    }
    // A short label costs nothing as part of each entry.
    return before.length() + after.length() <= Long.BYTES
        ? DictionaryWriter.of(keys, values -> field(before, values, after))
        : JoinedWriter.between(before, DictionaryWriter.of(keys, cells), after);
  }

  private static Set<String> dictionaries(
      TableGenerator table, Function<Vector, CellWriter> cells) {
    Map<String, Double> bytes = new HashMap<>();
    for (BoundColumn column : table.slice().table().columns().values()) {
      long count =
          column.dictionary().filter(table::hasEveryValueAtHand).map(KeySpace::size).orElse(0L);
      if (count > 0 && count <= table.slice().rows().count() / ROWS_PER_ENTRY) {
        int longest = cells.apply(column.node().shape()).maxBytes();
        if (count <= FEW_NUMBERS
            || longest > SHORT_NUMBER_BYTES
            || column.node().shape() instanceof TextVector) {
          bytes.put(column.name(), (double) count * (Long.BYTES + longest));
        }
      }
    }
    Set<String> chosen = new HashSet<>();
    double room = DICTIONARY_BYTES;
    for (Map.Entry<String, Double> column :
        bytes.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList()) {
      if (column.getValue() <= room) {
        room -= column.getValue();
        chosen.add(column.getKey());
      }
    }
    return chosen;
  }
}
