package dev.rowmill.internal.parquet;

import dev.rowmill.internal.bind.KeySpace;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.RowRange;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one of a table's columns with dictionaries, and once more without, for the leaves where
 * one did not pay.
 */
final class ColumnPasses {
  private final TableGenerator table;
  private final String name;

  private final boolean hasKeys;
  private @Nullable Batch ofKeys;
  private @Nullable Batch ofValues;

  ColumnPasses(TableGenerator table, String name) {
    this.table = table;
    this.name = name;

    hasKeys =
        table
            .slice()
            .column(name)
            .dictionary()
            .map(KeySpace::values)
            .filter(values -> values.type().kind() != Kind.BOOLEAN && !values.isNullable())
            .isPresent();
  }

  /** A finished chunk for each of the column's leaves. */
  List<ChunkWriter> encode(RowRange group, long pageRows, Buffers buffers) {
    List<ChunkWriter> chunks =
        new ArrayList<>(
            pass(hasKeys ? keys() : values(), group, pageRows, buffers, leaf -> true, true));
    if (chunks.stream().anyMatch(ChunkWriter::hasGivenUp)) {
      Iterator<ChunkWriter> plain =
          pass(values(), group, pageRows, buffers, leaf -> chunks.get(leaf).hasGivenUp(), false)
              .iterator();
      chunks.replaceAll(chunk -> chunk.hasGivenUp() ? plain.next() : chunk);
    }
    return chunks;
  }

  private List<ChunkWriter> pass(
      Batch batch,
      RowRange group,
      long pageRows,
      Buffers buffers,
      IntPredicate wanted,
      boolean withDictionaries) {
    List<ParquetSchema.Leaf> leaves = new ParquetSchema(batch.columns()).leaves();
    List<ChunkWriter> chunks =
        IntStream.range(0, leaves.size())
            .filter(wanted)
            .mapToObj(
                leaf -> new ChunkWriter(leaves.get(leaf), buffers, group.count(), withDictionaries))
            .toList();
    List<ChunkWriter> going = new ArrayList<>(chunks);
    for (long row = group.from();
        row < group.to() && !going.isEmpty();
        going.removeIf(ChunkWriter::hasGivenUp)) {
      for (long end = group.take(row, pageRows).to();
          row < end && !going.isEmpty();
          going.removeIf(ChunkWriter::hasGivenUp)) {
        int count = batch.fill(row, end);
        for (ChunkWriter chunk : going) {
          chunk.add(count);
        }
        row += count;
      }
      going.forEach(ChunkWriter::endPage);
    }
    return chunks;
  }

  private Batch keys() {
    if (ofKeys == null) {
      ofKeys = table.newBatch(Set.of(name), Set.of(name));
    }
    return ofKeys;
  }

  private Batch values() {
    if (ofValues == null) {
      ofValues = table.newBatch(Set.of(name), Set.of());
    }
    return ofValues;
  }
}
