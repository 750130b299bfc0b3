package dev.rowmill.internal.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.entry.EntryBlock;
import dev.rowmill.internal.entry.EntryIndex;
import dev.rowmill.internal.entry.EntrySink;
import dev.rowmill.internal.input.Parallel;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A column's values written out, key by key. It is made in runs of about 16 MB, each by itself. */
public sealed interface MappingTable extends TextProfile.Source, Serializable
    permits ComputedTable, FileTable, ListTable {
  int BLOCK_BYTES = 256 << 10;

  /** The name of the file, or of the column. */
  String name();

  long cardinality();

  /** An upper bound on the bytes of that many different values. */
  double valueBytes(long values);

  int runs();

  /** Hands the sink those entries of a run whose keys are wanted. */
  void read(int run, LongPredicate wanted, EntrySink sink) throws IOException;

  @Override
  default boolean isFaked() {
    return false;
  }

  /** The bytes of all entries; a double, since it can pass 2^63. */
  default double bytes() {
    return bytesOf(cardinality());
  }

  /** An upper bound on the bytes of that many different entries. */
  default double bytesOf(long keys) {
    long entries = Math.min(keys, cardinality());
    return (double) entries * EntryBlock.ENTRY_OVERHEAD + valueBytes(entries);
  }

  /** Hands on a run's entries in blocks of about that size. */
  default void readBlocks(int run, LongPredicate wanted, int blockBytes, Consumer<byte[]> sink)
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
  default EntryIndex build() {
    return EntryIndex.ofWholeTable(blocks(key -> true));
  }

  /** A table of only the wanted keys. */
  default EntryIndex build(LongPredicate wanted) {
    return EntryIndex.ofSomeKeys(blocks(wanted));
  }

  @Override
  default void check(Function<String, @Nullable String> fault) {
    try {
      for (int run = 0; run < runs(); run++) {
        read(
            run,
            key -> true,
            (key, bytes, from, length) -> {
              String value = new String(bytes, from, length, UTF_8);
              String found = fault.apply(value);
              if (found != null) {
                throw new BadRequestException("the value " + Literals.quote(value) + " " + found);
              }
            });
      }
    } catch (IOException e) {
      throw IoErrors.cannotRead(name(), e);
    }
  }

  private List<byte[]> blocks(LongPredicate wanted) {
    List<List<byte[]>> ofRuns =
        Parallel.map(
            runs(),
            run -> {
              List<byte[]> blocks = new ArrayList<>();
              readBlocks(run, wanted, BLOCK_BYTES, blocks::add);
              return blocks;
            });
    return ofRuns.stream().flatMap(List::stream).toList();
  }
}
