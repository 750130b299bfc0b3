package dev.rowmill.internal.generate;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.input.LineReader;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.mapping.RememberedTable;
import dev.rowmill.internal.mapping.SampledTable;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.TextFile;
import dev.rowmill.spec.Values;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table ready to be generated. Thread-safe; each thread takes a {@link Batch} of its own. Closing
 * it closes any input that is open, and it can be used again after that.
 */
public final class TableGenerator implements Closeable {
  private static final int MAX_BATCH_ROWS = 1024;

  /** A batch and its encoding should stay in a core's cache. */
  private static final int BATCH_BYTES = 256 << 10;

  /** With fewer rows, going from column to column costs more than the cache saves. */
  private static final int MIN_BATCH_ROWS = 128;

  private static final int MAX_BATCH_BYTES = 4 << 20;

  private final Selection selection;
  private final Table table;
  private final Resources resources;
  private final Map<MappingTable, ? extends Lookup> joined;
  private final @Nullable LineReader lines;

  private final Map<String, Vector> columns;
  private final Map<String, Long> keyCounts = new HashMap<>();
  private final Map<String, Column> byName;
  private final TableUses uses;
  private final long rowBytes;

  /** A generator that computes every value, and can only describe those of files. */
  public TableGenerator(Selection selection) {
    this(selection, new Resources(Map.of()));
  }

  public TableGenerator(Selection selection, Resources resources) {
    this(selection, resources, Map.of(), Map.of());
  }

  /**
   * A generator that takes some tables' values from the answers of a join.
   *
   * @param copies names, for some input files, a plain copy to read in their place
   */
  public TableGenerator(
      Selection selection,
      Resources resources,
      Map<MappingTable, ? extends Lookup> joined,
      Map<String, String> copies) {
    this.selection = selection;
    this.resources = resources;
    this.joined = joined;
    table = selection.table();
    lines = table.input().map(input -> new LineReader(input, copies)).orElse(null);
    // A batch of one row, never filled, tells all that is known of the table beforehand.
    Assembly trial = trial();
    Scope scope = Scope.of(trial, table, new Rows(1));
    columns = scope.visible(scope::vector);
    uses = trial.uses();
    if (!table.unique().isEmpty()) {
      // Apart, so that hidden members count for no memory and no table.
      Combination.check(Scope.of(trial(), table, new Rows(1)));
    }
    rowBytes = trial.steps().rowBytes();
    byName = resources.byName(table.columns());
    for (Column column : table.columns()) {
      if (columns.get(column.name()) instanceof ScalarVector
          && column.values() instanceof Values.Chosen
          && scope.keys(column).orphans() == null) {
        keyCounts.put(column.name(), scope.keys(column).cardinality());
      }
    }
  }

  /**
   * A generator for one thread whose rows are as large as the real ones, without the cost of
   * building whole tables.
   */
  public static TableGenerator forMeasuring(Selection selection) {
    Map<MappingTable, Lookup> samples = new HashMap<>();
    TableUses uses = new TableGenerator(selection).uses();
    uses.files().forEach(file -> samples.put(MappingTable.of(file), new SampledTable(file)));
    uses.lookupsPerRow().keySet().stream()
        .filter(table -> table.domain() instanceof Domain.Faked)
        .forEach(table -> samples.put(table, new RememberedTable(table)));
    return new TableGenerator(selection, new Resources(samples));
  }

  public Selection selection() {
    return selection;
  }

  /**
   * For each written column, in order, an empty vector that has its type, bounds and nullability.
   */
  public Map<String, Vector> columns() {
    return columns;
  }

  /** Quicker than the table's own, which searches. */
  public Column column(String name) {
    return requireNonNull(byName.get(name));
  }

  public TableUses uses() {
    return uses;
  }

  /** Those that one column needs. */
  public TableUses usesOf(String column) {
    Assembly trial = trial();
    Scope.of(trial, table, new Rows(1)).vector(column(column));
    return trial.uses();
  }

  /** For each written column of scalars that picks keys, how many there are. */
  public Map<String, Long> keyCounts() {
    return keyCounts;
  }

  /**
   * Whether one of {@link #keyCounts} can come as a {@link DictionaryVector}: no key's own value is
   * null.
   */
  public boolean canHaveKeys(String column) {
    return !valuesAtKeys(column, new Rows(1), trial()).isNullable();
  }

  /**
   * The same, where also the keys that no row picks have values: none needs a join, or can fail.
   */
  public boolean hasEveryKeyAtHand(String column) {
    Assembly trial = trial();
    return !valuesAtKeys(column, new Rows(1), trial).isNullable()
        && !trial.steps().mayFail()
        && Collections.disjoint(joined.keySet(), trial.uses().lookupsPerRow().keySet());
  }

  /** The input that the table is appended to, and the files of its values. */
  private List<TextFile> files() {
    return Stream.concat(
            table.input().stream().flatMap(input -> input.files().stream()),
            uses.files().map(Domain.Loaded::file))
        .distinct()
        .toList();
  }

  /** Those of all the selections, each once. */
  public static List<TextFile> filesOf(List<Selection> selections) {
    return selections.stream()
        .flatMap(selection -> new TableGenerator(selection).files().stream())
        .distinct()
        .toList();
  }

  public Batch newBatch() {
    return newBatch(columns.keySet(), Set.of());
  }

  /** A batch of some of the written columns, in which those in {@code asKeys} come as keys. */
  public Batch newBatch(Set<String> names, Set<String> asKeys) {
    return newBatch(names, asKeys, false);
  }

  /** A batch that only asks the joined tables for its keys, and holds no values. */
  public Batch newKeyBatch() {
    return newBatch(columns.keySet(), Set.of(), true);
  }

  @Override
  public void close() throws IOException {
    if (lines != null) {
      lines.close();
    }
  }

  private Batch newBatch(Set<String> names, Set<String> asKeys, boolean keysOnly) {
    long fewest = Math.max(1, Math.min(MIN_BATCH_ROWS, MAX_BATCH_BYTES / rowBytes));
    Rows rows = new Rows((int) Math.max(fewest, Math.min(MAX_BATCH_ROWS, BATCH_BYTES / rowBytes)));
    Steps steps = new Steps(rows.capacity(), keysOnly);
    Scope scope =
        Scope.of(new Assembly(selection.spec(), resources, joined, lines, steps), table, rows);
    Map<String, Vector> vectors = new LinkedHashMap<>();
    for (String name : names) {
      Column column = column(name);
      vectors.put(name, asKeys.contains(name) ? asKeys(scope, column) : scope.vector(column));
    }
    return new Batch(rows, steps, vectors);
  }

  private Assembly trial() {
    return new Assembly(selection.spec(), resources, joined, null, new Steps(1, false));
  }

  private Vector valuesAtKeys(String column, Rows keys, Assembly assembly) {
    return ColumnMaker.atKeys(Scope.of(assembly, table, keys), column(column), keys, null);
  }

  private Vector asKeys(Scope scope, Column column) {
    Rows asked = new Rows(scope.rows().capacity());
    Steps steps = new Steps(asked.capacity(), false);
    ScalarVector values =
        (ScalarVector)
            valuesAtKeys(
                column.name(),
                asked,
                new Assembly(selection.spec(), resources, joined, null, steps));
    VectorSource dictionary =
        new VectorSource() {
          @Override
          public ScalarVector vector() {
            return values;
          }

          @Override
          public void fill(long[] numbers, int count) {
            System.arraycopy(numbers, 0, asked.numbers(), 0, count);
            asked.setCount(count);
            steps.run();
          }
        };
    Keys keys = scope.keys(column);
    return Masks.apply(
        keys.present(),
        new DictionaryVector(
            keys.rows().numbers(),
            keys.cardinality(),
            dictionary,
            Guarantees.hasNoRepeats(selection.spec(), (Values.Chosen) column.values())),
        scope.rows(),
        scope.steps());
  }
}
