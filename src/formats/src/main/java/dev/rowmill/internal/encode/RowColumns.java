package dev.rowmill.internal.encode;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Dictionary;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.DictionaryTexts;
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
  private final Resources resources;
  private final Object format;
  private final Batch batch;
  private final Function<Vector, CellWriter> cells;

  /**
   * {@code cells} makes the writer of a vector, its nulls included. Threads with an equal {@code
   * format} share their rendered texts.
   */
  public RowColumns(TableGenerator table, Object format, Function<Vector, CellWriter> cells) {
    this.format = format;
    resources = table.resources();
    this.table = table.slice();
    Set<String> asKeys = dictionaries(table, cells);
    batch =
        table.newBatch(
            table.slice().columns().keySet(),
            column ->
                asKeys.contains(column.name()) ? column.node().asKeys(any -> true) : column.node());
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
              : field(names.get(i), before, vectors.get(i), after));
    }
    return new RecordEncoder(batch, new JoinedWriter(vectors.get(0), fields));
  }

  private CellWriter field(String name, String before, Vector vector, String after) {
    Function<Vector, CellWriter> labelled =
        values -> JoinedWriter.between(before, cells.apply(values), after);
    if (!(vector instanceof DictionaryVector keys)) {
      return labelled.apply(vector);
    }
    // A short label costs nothing as part of each entry.
    boolean holdsLabels = before.length() + after.length() <= Long.BYTES;
    CellWriter texts =
        resources
            .shared(
                List.of(format, table.column(name).node(), before, after),
                () -> new DictionaryTexts(keys, holdsLabels ? labelled : cells))
            .writer(keys);
    return holdsLabels ? texts : JoinedWriter.between(before, texts, after);
  }

  private static Set<String> dictionaries(
      TableGenerator table, Function<Vector, CellWriter> cells) {
    Map<String, Double> bytes = new HashMap<>();
    for (BoundColumn column : table.slice().table().columns().values()) {
      Dictionary dictionary = column.node().dictionary();
      long count = dictionary == null ? 0 : dictionary.size();
      if (count > 0
          && count <= table.slice().rows().count() / ROWS_PER_ENTRY
          && table.hasEveryValueAtHand(requireNonNull(dictionary))) {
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
