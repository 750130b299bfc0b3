package dev.rowmill.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.ScalarType;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * What all batches of a job share in one JVM: whole mapping tables, and whatever is costly to
 * build. Thread-safe.
 */
public final class Resources {
  private static final int WEIGHTS_PER_FILL = 4096;

  private final Map<MappingTable, ? extends Lookup> tables;
  private final Map<Object, Object> shared = new HashMap<>();

  public Resources(Map<MappingTable, ? extends Lookup> tables) {
    this.tables = tables;
  }

  /** Resources with these tables, built here and now. */
  public static Resources holding(Collection<MappingTable> tables) {
    return new Resources(
        tables.stream().collect(Collectors.toMap(table -> table, MappingTable::build)));
  }

  public Map<MappingTable, ? extends Lookup> tables() {
    return tables;
  }

  /** The one object for a key, which the first caller makes. */
  @SuppressWarnings("unchecked") // Each kind of key has one maker.
  public synchronized <T> T shared(Object key, Supplier<T> maker) {
    if (!shared.containsKey(key)) {
      shared.put(key, maker.get());
    }
    return (T) requireNonNull(shared.get(key));
  }

  /** The doubles of a held table, by key. */
  public double[] weights(MappingTable table) {
    Lookup lookup = requireNonNull(tables.get(table), "weights are always held");
    double[] weights = new double[Math.toIntExact(table.cardinality())];
    RealVector vector = new RealVector(ScalarType.DOUBLE, WEIGHTS_PER_FILL);
    for (int first = 0; first < weights.length; first += WEIGHTS_PER_FILL) {
      long[] keys = LongStream.range(first, weights.length).limit(WEIGHTS_PER_FILL).toArray();
      lookup.fill(keys, keys.length, vector);
      System.arraycopy(vector.values(), 0, weights, first, keys.length);
    }
    return weights;
  }
}
