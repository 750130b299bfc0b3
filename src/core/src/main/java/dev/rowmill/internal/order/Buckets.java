package dev.rowmill.internal.order;

import dev.rowmill.spec.RowRange;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A table's order, cut at some of its rows into buckets that are small enough to sort in a cache.
 * The cuts come from a sample, so they depend on the spec alone.
 *
 * @param splitters the first row of each bucket but the first
 * @param startsPartition for each splitter, whether its bucket starts where its partition does
 * @param taskStarts the first bucket of each task, and then the number of buckets
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Buckets(long[] splitters, BitSet startsPartition, int[] taskStarts) implements Serializable {
  /** Cuts a sorted sample at its tasks, and in between at about every {@code size} rows. */
  static Buckets of(long[] sample, long[] partitionStarts, List<TaskCuts.Cut> tasks, double size) {
    LongStream.Builder splitters = LongStream.builder();
    BitSet startsPartition = new BitSet();
    int[] taskStarts = new int[tasks.size() + 1];
    for (int task = 0; task < tasks.size(); task++) {
      RowRange positions =
          new RowRange(
              tasks.get(task).position(),
              task + 1 < tasks.size() ? tasks.get(task + 1).position() : sample.length);
      int buckets = (int) Math.max(1, Math.round(positions.count() / size));
      for (int i = task == 0 ? 1 : 0; i < buckets; i++) {
        long position = positions.piece(i, buckets).from();
        splitters.add(sample[(int) position]);
        startsPartition.set(
            taskStarts[task] + i - 1, Arrays.binarySearch(partitionStarts, position) >= 0);
      }
      taskStarts[task + 1] = taskStarts[task] + buckets;
    }
    return new Buckets(splitters.build().toArray(), startsPartition, taskStarts);
  }

  int count() {
    return splitters.length + 1;
  }
}
