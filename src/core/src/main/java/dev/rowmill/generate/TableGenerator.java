package dev.rowmill.generate;

import dev.rowmill.batch.VectorSource;
import dev.rowmill.distribution.KeySampler;
import dev.rowmill.domain.Domains;
import dev.rowmill.mapping.MappingTable;
import dev.rowmill.random.RandomBits;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * A table ready to be generated: its spec, its random bits and any mapping tables. Thread-safe;
 * each thread takes a {@link Batch} of its own.
 */
public final class TableGenerator {
  private static final int MAX_BATCH_ROWS = 1024;

  /** A batch and its encoding should stay in a core's cache. */
  private static final int BATCH_BYTES = 256 << 10;

  /** With fewer rows, going from column to column costs more than the cache saves. */
  private static final int MIN_BATCH_ROWS = 64;

  private static final int MAX_BATCH_BYTES = 4 << 20;

  private final Table table;
  private final RandomBits tableBits;
  private final Map<MappingTable, byte[][]> mappingTables;
  private final Map<List<Object>, KeySampler> samplers = new ConcurrentHashMap<>();

  /** A generator that computes every value. */
  public TableGenerator(Selection selection) {
    this(selection, Map.of());
  }

  /** A generator that looks values up in the given tables' chunks, and computes the others. */
  public TableGenerator(Selection selection, Map<MappingTable, byte[][]> mappingTables) {
    table = selection.table();
    tableBits = RandomBits.of(selection.spec().seed()).fork(table.name());
    this.mappingTables = mappingTables;
  }

  /** A generator with the given tables, built here and now on all cores. */
  public static TableGenerator withLocalTables(Selection selection, List<MappingTable> tables) {
    TableGenerator computing = new TableGenerator(selection);
    Map<MappingTable, byte[][]> built = new HashMap<>();
    for (MappingTable table : tables) {
      built.put(
          table,
          IntStream.range(0, table.chunkCount())
              .parallel()
              .mapToObj(chunk -> computing.buildChunk(table, chunk))
              .toArray(byte[][]::new));
    }
    return new TableGenerator(selection, built);
  }

  public byte[] buildChunk(MappingTable mapping, int chunk) {
    int capacity = batchRows(mapping.domain().maxBytes());
    return mapping.buildChunk(chunk, computed(mapping.column(), mapping.domain(), capacity));
  }

  public Batch newBatch() {
    int capacity = batchRows(table.maxRowBytes());
    List<VectorSource> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      RandomBits bits = tableBits.fork(column.name());
      VectorSource values = source(column.name(), column.values(), bits, capacity);
      columns.add(
          column.nullRate() == 0
              ? values
              : new NullableColumn(values, column.nullRate(), bits.fork("nulls")));
    }
    return new Batch(columns, capacity);
  }

  private VectorSource source(String column, Values values, RandomBits bits, int capacity) {
    if (values instanceof Values.Nested nested) {
      VectorSource elements =
          source(column, nested.element(), bits.fork("elements"), capacity * nested.size().max());
      return new NestedColumn(nested, bits.fork("sizes"), elements, capacity);
    }
    if (values instanceof Values.FreshLetters letters) {
      return new FreshLettersColumn(letters.length(), bits.fork("letters"), capacity);
    }
    Values.Keyed keyed = (Values.Keyed) values;
    return new KeyedColumn(
        sampler(keyed), bits.fork("keys"), domain(column, keyed.domain(), capacity));
  }

  private KeySampler sampler(Values.Keyed keyed) {
    long cardinality = keyed.domain().cardinality();
    return samplers.computeIfAbsent(
        List.of(keyed.distribution(), cardinality),
        unused -> KeySampler.of(keyed.distribution(), cardinality));
  }

  private VectorSource domain(String column, Domain domain, int capacity) {
    VectorSource computed = computed(column, domain, capacity);
    MappingTable mapping = new MappingTable(column, domain);
    byte[][] chunks = mappingTables.get(mapping);
    return chunks == null ? computed : mapping.lookup(chunks, computed.vector());
  }

  private VectorSource computed(String column, Domain domain, int capacity) {
    return Domains.computed(domain, tableBits.fork(column).fork("domain"), capacity);
  }

  private static int batchRows(long rowBytes) {
    long fewest = Math.max(1, Math.min(MIN_BATCH_ROWS, MAX_BATCH_BYTES / rowBytes));
    return (int) Math.max(fewest, Math.min(MAX_BATCH_ROWS, BATCH_BYTES / rowBytes));
  }
}
