package dev.rowmill.internal.generate;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.Keys;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.graph.Dictionary;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.KeyCells;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Program;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.graph.Sources;
import dev.rowmill.internal.input.IndexedLines;
import dev.rowmill.internal.input.LineReader;
import dev.rowmill.internal.mapping.ComputedTable;
import dev.rowmill.internal.mapping.FileTable;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.mapping.RememberedTable;
import dev.rowmill.internal.mapping.SampledTable;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a table's batches. Thread-safe; each thread takes a {@link Batch} of its own. Closing it
 * closes any input that is open, and it can be used again after that.
 */
public final class TableGenerator implements Closeable {
  private final TableSlice slice;
  private final Sources sources;
  private final @Nullable RowList order;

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
    this.slice = slice.withSpec(slice.spec().narrowedTo(resources));
    Map<IndexedLines, LineReader> readers = new HashMap<>();
    this.slice.table().lines().forEach(lines -> readers.put(lines, new LineReader(lines, copies)));
    sources = new Sources(resources, joined, readers);
    order = null;
  }

  private TableGenerator(TableSlice slice, Sources sources, RowList order) {
    this.slice = slice;
    this.sources = sources;
    this.order = order;
  }

  /** A generator whose batches take positions in the list for row numbers, and leave none out. */
  public TableGenerator at(RowList rows) {
    return new TableGenerator(slice, sources, rows);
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
        .forEach(table -> {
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

  /** All that its batches can be filled at: the slice's rows, or the positions of its list. */
  public RowRange positions() {
    return order == null ? slice.rows() : new RowRange(0, order.size());
  }

  public long rowAt(long position) {
    return order == null ? position : order.get(position);
  }

  public Resources resources() {
    return sources.resources();
  }

  /** Whether also the keys that no row picks have values: none needs a join, or can fail. */
  public boolean hasEveryValueAtHand(Dictionary dictionary) {
    Footprint footprint = new Footprint(List.of(dictionary.values()));
    return !footprint.mayFail() && !sources.joinsAnyOf(footprint);
  }

  public Batch newBatch() {
    return newBatch(slice.columns().keySet(), BoundColumn::node);
  }

  public Batch newBatch(String column) {
    return newBatch(List.of(column), BoundColumn::node);
  }

  /** A batch of some of the written columns, each with the vector of a node that stands for it. */
  public Batch newBatch(Collection<String> names, Function<BoundColumn, Node> nodeOf) {
    return newBatch(names, nodeOf, newFilter().orElse(null));
  }

  /** What finds the table's rows; empty if it leaves none out. */
  public Optional<RowFilter> newFilter() {
    return order != null ? Optional.empty() : filterOf(slice.table().filter());
  }

  /** The same for the table that a column references. */
  public Optional<RowFilter> newFilterOfParent(String column) {
    return slice
        .column(column)
        .parent()
        .flatMap(parent -> filterOf(slice.spec().filterOf(parent.table().name())));
  }

  private Optional<RowFilter> filterOf(Node filter) {
    return Optional.of(filter)
        .filter(Node::isNullable)
        .map(mask ->
            new RowFilter(new Program(sources, new Footprint(List.of(mask)).batchRows()), mask));
  }

  private Batch newBatch(
      Collection<String> names, Function<BoundColumn, Node> nodeOf, @Nullable RowFilter filter) {
    Program program = newProgram();
    Map<String, Vector> vectors = new LinkedHashMap<>();
    for (String name : names) {
      vectors.put(name, program.frame().vector(nodeOf.apply(slice.column(name))));
    }
    return new Batch(program, vectors, filter, order);
  }

  /**
   * A batch of a column that picks keys, whose one vector is a {@link DictionaryVector} of those.
   */
  public Batch newBatchOfKeys(String column) {
    Keys keys = keysOf(column);
    Node cells =
        new KeyCells(new Dictionary(keys.node(), keys.space().size(), keys.space().values()));
    return newBatch(List.of(column), unused -> Mask.of(cells, keys.masks()));
  }

  /** A batch whose row numbers are a column's keys, and whose one vector has their values. */
  public Batch newBatchOfValues(String column) {
    return newBatch(
        List.of(column),
        unused -> keysOf(column).space().values(),
        newFilterOfParent(column).orElse(null));
  }

  /** A batch that only asks the joined tables for its keys, and holds no values. */
  public Batch newKeyBatch() {
    Program program = newProgram();
    slice.table().columns().values().forEach(column -> program.frame().requestKeys(column.node()));
    program.frame().requestKeys(slice.table().filter());
    return new Batch(program, Map.of(), null, order);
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
}
