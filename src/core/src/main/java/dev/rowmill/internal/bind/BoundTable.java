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
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's written columns, by name and in order.
 *
 * @param schema the shape of each
 * @param filter null in the rows that are left out
 * @param lines the inputs whose lines it holds
 * @param bits from which all the table's random values derive
 * @param clock the first, be it hidden; or null
 * @param key the written columns that tell a row from all others; or none
 * @param messageKey what a record in Kafka is keyed by, unless a column is named; or null
 * @param isUpdated whether a batch of changes can update a row, be it for its totals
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
    Duplicates duplicates,
    List<String> key,
    @Nullable Node messageKey,
    boolean isUpdated) {
  static BoundTable of(
      Scope scope,
      Table definition,
      Map<String, BoundColumn> written,
      Node filter,
      @Nullable Node clock,
      @Nullable Node messageKey) {
    Map<String, Vector> schema = new LinkedHashMap<>();
    written.forEach((name, column) -> schema.put(name, column.node().shape()));
    Footprint footprint =
        new Footprint(
            Stream.of(
                    written.values().stream().map(BoundColumn::node),
                    Stream.of(filter),
                    Stream.ofNullable(clock),
                    Stream.ofNullable(messageKey))
                .flatMap(nodes -> nodes)
                .toList());
    return new BoundTable(
        definition,
        Collections.unmodifiableMap(written),
        Collections.unmodifiableMap(schema),
        filter,
        footprint,
        written.values().stream().flatMap(column -> column.lines().stream()).toList(),
        scope.bits(),
        clock,
        scope.duplicates(),
        ChangeRules.keyOf(scope.table, scope.writtenColumns()),
        messageKey,
        scope.history().isUpdated());
  }

  /** A written column that names each row's own parent by a key. */
  public Optional<String> parentsKey() {
    return columns.values().stream()
        .filter(ChangeRules::isParentsKey)
        .map(BoundColumn::name)
        .findFirst();
  }

  /**
   * Whether rows are left out: by a {@code where} of its own or of an ancestor, by deletes, or
   * since a batch does not change them.
   */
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
        duplicates,
        key,
        messageKey,
        isUpdated);
  }

  private <T> Map<String, T> inFiles(Map<String, T> all) {
    Map<String, T> left = new LinkedHashMap<>(all);
    definition.partitionBy().forEach(left::remove);
    return Collections.unmodifiableMap(left);
  }
}
