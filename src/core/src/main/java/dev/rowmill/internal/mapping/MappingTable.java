package dev.rowmill.internal.mapping;

import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.domain.Domains;
import dev.rowmill.internal.entry.Entries;
import dev.rowmill.internal.entry.EntryBlock;
import dev.rowmill.internal.entry.EntryIndex;
import dev.rowmill.internal.entry.EntrySink;
import dev.rowmill.internal.input.Parallel;
import dev.rowmill.internal.input.ValueFile;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Domain;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * A domain written out, key by key. It is made in runs of about 16 MB, each by itself. Columns that
 * read the same values of a file share one.
 *
 * @param name of the file, or of the column whose synthetic domain this is
 * @param bits that seed a synthetic domain
 */
public record MappingTable(String name, Domain domain, RandomBits bits) implements Serializable {
  private static final long RUN_BYTES = 16 << 20;

  /** Faker text is slow to make, so that a few thousand values are worth sharing out. */
  private static final long FAKED_PER_RUN = 4096;

  /** Most faker text is shorter, and its limit is far longer. */
  private static final int USUAL_FAKED_BYTES = 256;

  private static final int BATCH_BYTES = 256 << 10;

  public static MappingTable of(String column, Domain domain, RandomBits bits) {
    return domain instanceof Domain.Loaded loaded
        ? of(loaded)
        : new MappingTable(column, domain, bits);
  }

  public static MappingTable of(Domain.Loaded file) {
    return new MappingTable(file.file().location(), file.withNoRepeats(false), RandomBits.of(0));
  }

  public boolean isLoaded() {
    return domain instanceof Domain.Loaded;
  }

  /** The bytes of all entries; a double, since it can pass 2^63. */
  public double bytes() {
    return bytesOf(domain.cardinality());
  }

  /** At least the bytes of any that many different entries. */
  public double bytesOf(long keys) {
    long entries = Math.min(keys, domain.cardinality());
    return (double) entries * EntryBlock.ENTRY_OVERHEAD
        + (domain instanceof Domain.Loaded loaded
            ? loaded.census().bytesOfLongest(entries)
            : (double) entries
                * (domain instanceof Domain.Faked ? USUAL_FAKED_BYTES : domain.maxBytes()));
  }

  public int runs() {
    return domain instanceof Domain.Loaded loaded
        ? loaded.firstKeys().size()
        : Math.toIntExact((domain.cardinality() - 1) / keysPerRun() + 1);
  }

  /** Hands the sink those entries of a run whose keys are wanted. */
  public void read(int run, LongPredicate wanted, EntrySink sink) throws IOException {
    if (domain instanceof Domain.Loaded loaded) {
      ValueFile.of(loaded)
          .read(
              run,
              loaded.firstKeys().get(run),
              (key, bytes, from, length) -> {
                if (wanted.test(key)) {
                  sink.accept(key, bytes, from, length);
                }
              });
      return;
    }
    long[] keys = new long[Math.max(1, Math.min(1024, BATCH_BYTES / domain.maxBytes()))];
    VectorSource source = Domains.computed(domain, bits, keys.length);
    long end = Math.min(domain.cardinality(), (run + 1) * keysPerRun());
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

  /** Hands on a run's entries in blocks of about that size. */
  public void readBlocks(int run, LongPredicate wanted, int blockBytes, Consumer<byte[]> sink)
      throws IOException {
    EntryBlock block = new EntryBlock();
    read(
        run,
        wanted,
        (key, bytes, from, length) -> {
          if (block.bytes() >= blockBytes) {
            sink.accept(block.take());
          }
          block.accept(key, bytes, from, length);
        });
    sink.accept(block.take());
  }

  /** The whole table, made here and now on all cores. */
  public EntryIndex build() {
    return EntryIndex.ofWholeTable(blocks(key -> true));
  }

  /** The same, with only some of the keys. */
  public EntryIndex build(LongPredicate wanted) {
    return EntryIndex.ofSomeKeys(blocks(wanted));
  }

  private List<byte[]> blocks(LongPredicate wanted) {
    return Parallel.map(
            runs(),
            run -> {
              List<byte[]> blocks = new ArrayList<>();
              readBlocks(run, wanted, BATCH_BYTES, blocks::add);
              return blocks;
            })
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private long keysPerRun() {
    return domain instanceof Domain.Faked
        ? FAKED_PER_RUN
        : Math.max(1, RUN_BYTES / (domain.maxBytes() + EntryBlock.ENTRY_OVERHEAD));
  }
}
