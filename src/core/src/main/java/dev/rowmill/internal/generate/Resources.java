package dev.rowmill.internal.generate;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.entry.CensusTaker;
import dev.rowmill.internal.entry.EntryBlock;
import dev.rowmill.internal.entry.EntryIndex;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Literals;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What all batches of a spec share in one JVM: whole mapping tables, and samplers. Thread-safe. */
public final class Resources {
  private static final int WEIGHTS_PER_FILL = 4096;

  private final Map<MappingTable, ? extends Lookup> tables;
  private final Map<Object, KeySampler> samplers = new ConcurrentHashMap<>();
  private final Map<MappingTable, CensusTaker> censuses = new ConcurrentHashMap<>();
  private final Map<Domain.Listed, EntryIndex> lists = new ConcurrentHashMap<>();

  private final IdentityHashMap<List<Column>, Map<String, Column>> columnsByName =
      new IdentityHashMap<>();
  private final Map<String, TableGenerator> generators = new HashMap<>();

  public Resources(Map<MappingTable, ? extends Lookup> tables) {
    this.tables = tables;
  }

  /** With these tables, built here and now. */
  public static Resources holding(List<MappingTable> tables) {
    return new Resources(
        tables.stream().collect(Collectors.toMap(table -> table, MappingTable::build)));
  }

  /** A generator of all a table's rows, made once: that takes as long as the table is wide. */
  public synchronized TableGenerator generator(Spec spec, String table) {
    TableGenerator known = generators.get(table);
    if (known == null) {
      known = new TableGenerator(Selection.of(spec, table), this);
      generators.put(table, known);
    }
    return known;
  }

  /** In their order. */
  Map<String, Column> byName(List<Column> columns) {
    synchronized (columnsByName) {
      return columnsByName.computeIfAbsent(
          columns,
          unused ->
              columns.stream()
                  .collect(
                      Collectors.toMap(
                          Column::name,
                          column -> column,
                          (first, second) -> first,
                          LinkedHashMap::new)));
    }
  }

  /** Null unless the table is held, or is a list. */
  @Nullable Lookup lookup(MappingTable table) {
    return table.domain() instanceof Domain.Listed listed
        ? lists.computeIfAbsent(listed, Resources::index)
        : tables.get(table);
  }

  /** That of a table's entries, which are at hand. */
  CensusTaker census(MappingTable table, EntryIndex entries) {
    return censuses.computeIfAbsent(
        table,
        unused -> {
          CensusTaker census = new CensusTaker(table.domain().type());
          entries.forEach(census);
          return census;
        });
  }

  KeySampler sampler(List<Object> settings, Supplier<KeySampler> maker) {
    return samplers.computeIfAbsent(settings, unused -> maker.get());
  }

  /** One that is made at its first use, so that describing a table does not pay for it. */
  KeySampler lazySampler(List<Object> settings, Supplier<KeySampler> maker) {
    return (bits, rows, keys, count) -> sampler(settings, maker).sample(bits, rows, keys, count);
  }

  KeySampler weightedSampler(MappingTable weights) {
    return lazySampler(List.of(weights), () -> KeySampler.weighted(read(weights)));
  }

  private double[] read(MappingTable table) {
    Lookup lookup = requireNonNull(tables.get(table), "weights are always held");
    double[] weights = new double[Math.toIntExact(table.domain().cardinality())];
    RealVector vector = new RealVector(ScalarType.DOUBLE, WEIGHTS_PER_FILL);
    Rows keys = new Rows(WEIGHTS_PER_FILL);
    for (int first = 0; first < weights.length; first += keys.count()) {
      keys.setConsecutive(first, Math.min(WEIGHTS_PER_FILL, weights.length - first));
      lookup.fill(keys.numbers(), keys.count(), vector);
      System.arraycopy(vector.values(), 0, weights, first, keys.count());
    }
    return weights;
  }

  private static EntryIndex index(Domain.Listed listed) {
    EntryBlock block = new EntryBlock();
    for (int key = 0; key < listed.values().size(); key++) {
      block.accept(key, Literals.bytes(listed.type(), listed.values().get(key)));
    }
    return EntryIndex.ofWholeTable(List.of(block.take()));
  }
}
