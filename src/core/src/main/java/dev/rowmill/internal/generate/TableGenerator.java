package dev.rowmill.internal.generate;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.bind.KeySpace;
import dev.rowmill.internal.bind.Keys;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Frame;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Program;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Sources;
import dev.rowmill.internal.input.IndexedLines;
import dev.rowmill.internal.input.LineReader;
import dev.rowmill.internal.mapping.ComputedTable;
import dev.rowmill.internal.mapping.FileTable;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.mapping.RememberedTable;
import dev.rowmill.internal.mapping.SampledTable;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.spec.Selection;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compiles a table's batches. Thread-safe; each thread takes a {@link Batch} of its own. Closing it
 * closes any input that is open, and it can be used again after that.
 */
public final class TableGenerator implements Closeable {
  private final TableSlice slice;
  private final Sources sources;

  public TableGenerator(TableSlice slice, Resources resources) {
    this(slice, resources, Map.of(), Map.of());
  }

  /**
   * A generator that takes some tables' values from the answers of a join.
   *
   * @param copies names, for some input files, a plain copy to read in their place
   */
  public TableGenerator(
      TableSlice slice,
      Resources resources,
      Map<MappingTable, ? extends Lookup> joined,
      Map<String, String> copies) {
    this.slice = new TableSlice(slice.spec().narrowedTo(resources), slice.name(), slice.rows());
    Map<IndexedLines, LineReader> readers = new HashMap<>();
    this.slice.table().lines().forEach(lines -> readers.put(lines, new LineReader(lines, copies)));
    sources = new Sources(resources, joined, readers);
  }

  /** A generator that holds the tables which the default plan does, built here and now. */
  public static TableGenerator of(Selection selection) {
    TableSlice slice = TableSlice.of(selection);
    return new TableGenerator(
        slice, Resources.holding(MappingPlanner.DEFAULT.choose(List.of(slice), 1).held()));
  }

  /**
   * A generator for one thread whose rows are as large as the real ones, without the cost of
   * building whole tables.
   */
  public static TableGenerator forMeasuring(TableSlice slice) {
    Map<MappingTable, Lookup> samples = new HashMap<>();
    slice
        .table()
        .footprint()
        .tables()
        .forEach(
            table -> {
              if (table instanceof FileTable file) {
                samples.put(table, new SampledTable(file.values()));
              } else if (table.isFaked()) {
                samples.put(table, new RememberedTable((ComputedTable) table));
              }
            });
    return new TableGenerator(slice, new Resources(samples));
  }

  public TableSlice slice() {
    return slice;
  }

  /**
   * Whether also the keys that no row picks have values: none is null, needs a join, or can fail.
   */
  public boolean hasEveryValueAtHand(KeySpace space) {
    Footprint footprint = new Footprint(List.of(space.values()));
    return !space.values().isNullable() && !footprint.mayFail() && !sources.joinsAnyOf(footprint);
  }

  public Batch newBatch() {
    return newBatch(slice.columns().keySet(), Set.of());
  }

  /**
   * A batch of some of the written columns, in which those in {@code asKeys} come as a {@link
   * DictionaryVector}.
   */
  public Batch newBatch(Set<String> names, Set<String> asKeys) {
    Program program = newProgram();
    Map<String, Vector> vectors = new LinkedHashMap<>();
    for (String name : names) {
      vectors.put(
          name,
          asKeys.contains(name)
              ? asKeys(program.frame(), name)
              : program.frame().vector(slice.column(name).node()));
    }
    return new Batch(program, vectors);
  }

  /** A batch whose row numbers are a column's keys, and whose one vector has their values. */
  public Batch newBatchOfValues(String column) {
    Program program = newProgram();
    return new Batch(
        program, Map.of(column, program.frame().vector(keysOf(column).space().values())));
  }

  /** A batch that only asks the joined tables for its keys, and holds no values. */
  public Batch newKeyBatch() {
    Program program = newProgram();
    slice.table().columns().values().forEach(column -> program.frame().requestKeys(column.node()));
    return new Batch(program, Map.of());
  }

  @Override
  public void close() throws IOException {
    for (LineReader reader : sources.readers().values()) {
      reader.close();
    }
  }

  private Program newProgram() {
    return new Program(sources, slice.table().footprint().batchRows());
  }

  private Keys keysOf(String column) {
    return requireNonNull(slice.column(column).keys());
  }

  private Vector asKeys(Frame frame, String column) {
    Batch values = newBatchOfValues(column);
    ScalarVector vector = (ScalarVector) values.vectors().get(0);
    VectorSource dictionary =
        new VectorSource() {
          @Override
          public ScalarVector vector() {
            return vector;
          }

          @Override
          public void fill(long[] numbers, int count) {
            values.fill(numbers, count);
          }
        };
    Keys keys = keysOf(column);
    Vector mask = frame.vector(Mask.of(RowNumber.NODE, keys.masks()));
    Vector cells =
        new DictionaryVector(
            frame.longs(keys.node()), keys.space().size(), dictionary, keys.space().hasNoRepeats());
    return mask.isNullable() ? cells.withNulls(mask.present()) : cells;
  }
}
