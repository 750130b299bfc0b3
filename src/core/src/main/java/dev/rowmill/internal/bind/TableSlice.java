package dev.rowmill.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.change.History;
import dev.rowmill.internal.input.Fingerprint;
import dev.rowmill.internal.mapping.FileTable;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.View;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Some rows of one table of a bound spec: a {@link Selection}, with all that is known of it
 * beforehand.
 *
 * @param hasPartitionColumns false for the rows as the files of a partition hold them
 */
public record TableSlice(BoundSpec spec, String name, RowRange rows, boolean hasPartitionColumns)
    implements Serializable {
  public TableSlice(BoundSpec spec, String name, RowRange rows) {
    this(spec, name, rows, true);
  }

  public static TableSlice of(Selection selection) {
    return new TableSlice(new BoundSpec(selection.spec()), selection.tableName(), selection.rows());
  }

  public static TableSlice allOf(BoundSpec spec, String name) {
    return new TableSlice(spec, name, RowRange.allOf(spec.spec(), name));
  }

  /** The rows of all together, or as many as a long can count. */
  public static long rowsOf(List<TableSlice> tables) {
    return tables.stream()
        .mapToLong(table -> table.rows.count())
        .reduce(0, (sum, rows) -> sum + Math.min(rows, Long.MAX_VALUE - sum));
  }

  /** The fingerprints of the files that the rows are made from, each once. */
  public static List<Fingerprint> inputsOf(List<TableSlice> tables) {
    return tables.stream().flatMap(TableSlice::inputs).distinct().toList();
  }

  public BoundTable table() {
    return hasPartitionColumns ? spec.table(name) : spec.tableInPartitions(name);
  }

  /** The shape of each written column, in order. */
  public Map<String, Vector> columns() {
    return table().schema();
  }

  public BoundColumn column(String columnName) {
    return requireNonNull(table().columns().get(columnName));
  }

  /** Whether it goes on for ever. */
  public boolean isEndless() {
    return Timeline.isEndless(spec.spec(), name) && rows.to() == spec.spec().table(name).rows();
  }

  /**
   * The rows of a table that these rows can reference: all; or of one with a rate, unless both are
   * there whole, those that exist by their end.
   */
  public RowRange rowsSeenOf(Table parent) {
    boolean isWhole =
        rows.to() == table().definition().rows() && !Timeline.isEndless(spec.spec(), parent.name());
    if (isWhole || Timeline.of(spec.spec(), parent.name()).isEmpty()) {
      return new RowRange(0, History.of(spec.spec(), parent.name()).rows());
    }
    return Timeline.of(spec.spec(), parent.name())
        .orElseThrow()
        .rowsIn(
            0,
            rows.count() == 0
                ? 0
                : Timeline.of(spec.spec(), name).orElseThrow().timeOf(rows.to() - 1) + 1);
  }

  /** Refuses a table that needs a start, if its spec has none. {@code remedy} ends the message. */
  public void checkStart(String remedy) {
    if (spec.spec().start() == null && table().footprint().needsStart()) {
      throw new BadRequestException(
          "a clock needs the time at which " + name + " starts; " + remedy);
    }
  }

  /** {@code what} could not hold an endless table. */
  public void refuseEndless(String what) {
    if (isEndless()) {
      throw new BadRequestException(
          name
              + " is endless, and "
              + what
              + " needs an end; give one, as with --duration 1h or --range 1d:2d");
    }
  }

  public View view() {
    return spec.spec().view();
  }

  public long seed() {
    return spec.spec().seed();
  }

  public TableSlice withRows(RowRange range) {
    return new TableSlice(spec, name, range, hasPartitionColumns);
  }

  public TableSlice withSpec(BoundSpec other) {
    return new TableSlice(other, name, rows, hasPartitionColumns);
  }

  public List<String> partitionBy() {
    return table().definition().partitionBy();
  }

  public TableSlice withoutPartitionColumns() {
    return partitionBy().isEmpty() ? this : new TableSlice(spec, name, rows, false);
  }

  private Stream<Fingerprint> inputs() {
    return Stream.concat(
        table().lines().stream()
            .flatMap(
                lines -> lines.files().stream().map(file -> Fingerprint.of(file, lines.header()))),
        table()
            .footprint()
            .tables()
            .filter(FileTable.class::isInstance)
            .map(file -> Fingerprint.of(((FileTable) file).values().file(), "")));
  }
}
