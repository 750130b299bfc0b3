package dev.rowmill.internal.mapping;

import dev.rowmill.internal.entry.EntrySink;
import dev.rowmill.internal.input.IndexedValues;
import dev.rowmill.internal.input.ValueFile;
import java.io.IOException;
import java.util.function.LongPredicate;

/** The values of a file. Columns that read the same ones share a table. */
public record FileTable(IndexedValues values) implements MappingTable {
  @Override
  public String name() {
    return values.file().location();
  }

  @Override
  public long cardinality() {
    return values.cardinality();
  }

  @Override
  public double valueBytes(long count) {
    return values.stats().bytesOfLongest(count);
  }

  @Override
  public int runs() {
    return values.firstKeys().size();
  }

  @Override
  public void read(int run, LongPredicate wanted, EntrySink sink) throws IOException {
    ValueFile.of(values)
        .read(
            run,
            values.firstKeys().get(run),
            (key, bytes, from, length) -> {
              if (wanted.test(key)) {
                sink.accept(key, bytes, from, length);
              }
            });
  }
}
