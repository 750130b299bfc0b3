package dev.rowmill.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.batch.DictionaryVector;
import dev.rowmill.batch.NumberVector;
import dev.rowmill.batch.ScalarVector;
import dev.rowmill.batch.Vector;
import dev.rowmill.generate.Batch;
import dev.rowmill.generate.TableGenerator;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.text.CellWriter;
import dev.rowmill.text.ConstantWriter;
import dev.rowmill.text.DictionaryWriter;
import dev.rowmill.text.Snippets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Makes the writers of a table's columns for a {@link RowEncoder}, and has small domains rendered
 * only once.
 */
public final class RowColumns {
  /** Copying a ready text beats making it only while all of them stay in the processor's cache. */
  private static final long DICTIONARY_BYTES = 4 << 20;

  /** And only if each is used about this often. */
  private static final int ROWS_PER_ENTRY = 16;

  private final Batch batch;
  private final Map<String, CellWriter> writers = new LinkedHashMap<>();

  /**
   * {@code values} writes a vector's cells where they are not null, and {@code nulls} adds what a
   * null is.
   */
  public RowColumns(
      TableGenerator table, Function<Vector, CellWriter> values, UnaryOperator<CellWriter> nulls) {
    this(table, dictionaries(table), values, nulls);
  }

  /** Rendering only these columns' domains once. */
  public RowColumns(
      TableGenerator table,
      Set<String> dictionaries,
      Function<Vector, CellWriter> values,
      UnaryOperator<CellWriter> nulls) {
    batch = table.newBatch(table.columns().keySet(), dictionaries);
    batch
        .columns()
        .forEach(
            (name, vector) ->
                writers.put(
                    name,
                    nulls.apply(
                        vector instanceof DictionaryVector keys
                            ? new DictionaryWriter(keys, values.apply(keys.dictionary().vector()))
                            : values.apply(vector))));
  }

  /** With a separator between the cells, and an end after them. */
  public RowEncoder joined(String separator, String end) {
    List<String> terminators = new ArrayList<>(Collections.nCopies(writers.size(), separator));
    terminators.set(writers.size() - 1, end);
    return new RowEncoder(batch, List.copyOf(writers.values()), terminators);
  }

  /**
   * With a text of any length before each cell, which the column's name and place give, and an end
   * after them.
   */
  public RowEncoder labelled(BiFunction<String, Boolean, String> labelOfNameAndFirst, String end) {
    Vector everyRow = new NumberVector(ScalarType.BOOLEAN, 0, 0, 0, batch.capacity());
    List<CellWriter> pieces = new ArrayList<>();
    List<String> terminators = new ArrayList<>();
    writers.forEach(
        (name, writer) -> {
          String label = labelOfNameAndFirst.apply(name, pieces.isEmpty());
          if (!pieces.isEmpty() && label.getBytes(UTF_8).length <= Snippets.MAX_BYTES) {
            terminators.set(pieces.size() - 1, label);
          } else {
            pieces.add(new ConstantWriter(everyRow, label));
            terminators.add("");
          }
          pieces.add(writer);
          terminators.add("");
        });
    terminators.set(pieces.size() - 1, end);
    return new RowEncoder(batch, pieces, terminators);
  }

  private static Set<String> dictionaries(TableGenerator table) {
    Map<String, Double> bytes = new HashMap<>();
    table
        .keyCounts()
        .forEach(
            (name, count) -> {
              if (count <= table.selection().rows().count() / ROWS_PER_ENTRY
                  && table.columns().get(name) instanceof ScalarVector vector
                  && !CellWriter.isTabulated(vector)) {
                bytes.put(
                    name, (double) count * (Integer.BYTES + CellWriter.plain(vector).maxBytes()));
              }
            });
    Set<String> chosen = new HashSet<>();
    double room = DICTIONARY_BYTES;
    for (Map.Entry<String, Double> column :
        bytes.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList()) {
      if (column.getValue() <= room && table.hasEveryKeyAtHand(column.getKey())) {
        room -= column.getValue();
        chosen.add(column.getKey());
      }
    }
    return chosen;
  }
}
