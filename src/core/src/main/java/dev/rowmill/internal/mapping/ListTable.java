package dev.rowmill.internal.mapping;

import dev.rowmill.internal.entry.EntrySink;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.Domain;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** The values that a spec lists. They are always held, and need no planning. */
public record ListTable(String name, Domain.Listed list) implements MappingTable {
  @Override
  public long cardinality() {
    return list.cardinality();
  }

  @Override
  public double valueBytes(long count) {
    return (double) count * list.maxBytes();
  }

  @Override
  public int runs() {
    return 1;
  }

  @Override
  public void read(int run, LongPredicate wanted, EntrySink sink) {
    IntStream.range(0, list.values().size())
        .filter(wanted::test)
        .forEach(key -> sink.accept(key, Literals.bytes(list.type(), list.values().get(key))));
  }
}
