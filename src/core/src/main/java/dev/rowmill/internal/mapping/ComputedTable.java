package dev.rowmill.internal.mapping;

import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.domain.Domains;
import dev.rowmill.internal.entry.Entries;
import dev.rowmill.internal.entry.EntryBlock;
import dev.rowmill.internal.entry.EntrySink;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Domain;
import java.util.function.LongPredicate;

/** The values of a domain that computes each from its key and these bits. */
public record ComputedTable(String name, Domain domain, RandomBits bits) implements MappingTable {
  private static final long RUN_BYTES = 16 << 20;

  /** Faker text is slow to make, so that a few thousand values are worth sharing out. */
  private static final long FAKED_PER_RUN = 4096;

  /** Most faker text is shorter, and its limit is far longer. */
  private static final int USUAL_FAKED_BYTES = 256;

  public VectorSource source(int capacity) {
    return Domains.computed(domain, bits, capacity);
  }

  @Override
  public boolean isFaked() {
    return domain instanceof Domain.Faked;
  }

  @Override
  public long cardinality() {
    return domain.cardinality();
  }

  @Override
  public double valueBytes(long count) {
    return (double) count * (isFaked() ? USUAL_FAKED_BYTES : domain.maxBytes());
  }

  @Override
  public int runs() {
    return Math.toIntExact((cardinality() - 1) / keysPerRun() + 1);
  }

  @Override
  public void read(int run, LongPredicate wanted, EntrySink sink) {
    long[] keys = new long[Math.max(1, Math.min(1024, BLOCK_BYTES / domain.maxBytes()))];
    VectorSource source = source(keys.length);
    long end = Math.min(cardinality(), (run + 1) * keysPerRun());
    for (long key = run * keysPerRun(); key < end; ) {
      int count = 0;
      for (; key < end && count < keys.length; key++) {
        keys[count] = key;
        count += wanted.test(key) ? 1 : 0;
      }
      source.fill(keys, count);
      Entries.pack(source.vector(), keys, count, sink);
    }
  }

  private long keysPerRun() {
    return isFaked()
        ? FAKED_PER_RUN
        : Math.max(1, RUN_BYTES / (domain.maxBytes() + EntryBlock.ENTRY_OVERHEAD));
  }
}
