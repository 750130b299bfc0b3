package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.input.IndexedLines;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table's written columns, by name and in order.
 *
 * @param schema the shape of each
 * @param filter null in the rows that are left out
 * @param lines the inputs whose lines it holds
 * @param bits from which all the table's random values derive
 * @param clock the first, be it hidden; or null
 */
public record BoundTable(
    Table definition,
    Map<String, BoundColumn> columns,
    Map<String, Vector> schema,
    Node filter,
    Footprint footprint,
    List<IndexedLines> lines,
    RandomBits bits,
    @Nullable Node clock,
    Duplicates duplicates) {
  /** Whether a {@code where}, of its own or of an ancestor, leaves rows out. */
  public boolean isFiltered() {
    return filter.isNullable();
  }

  /** This table without the columns that its partitions' folders hold. */
  BoundTable withoutPartitionColumns() {
    return new BoundTable(
        definition,
        inFiles(columns),
        inFiles(schema),
        filter,
        footprint,
        lines,
        bits,
        clock,
        duplicates);
  }

  private <T> Map<String, T> inFiles(Map<String, T> all) {
    Map<String, T> left = new LinkedHashMap<>(all);
    definition.partitionBy().forEach(left::remove);
    return Collections.unmodifiableMap(left);
  }
}
