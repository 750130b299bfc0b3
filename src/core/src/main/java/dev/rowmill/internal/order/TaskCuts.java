package dev.rowmill.internal.order;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.spec.RowRange;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Rows in the order of their partitions, cut into tasks. A task has some whole partitions, or one
 * file of a partition that needs several.
 */
final class TaskCuts {
  /** So that a size which is a whole number of files does not round up to one more. */
  private static final double SLACK = 1e-9;

  /**
   * @param fileIndex that of the task's first file in its partition
   */
  record Cut(long position, int fileIndex) implements Serializable {}

  private TaskCuts() {}

  /**
   * The start of each task; there is at least one.
   *
   * @param partitions the first position of each, and then their end
   * @param fileSize the most positions in a file
   * @param taskSize about those in a task of several partitions
   */
  static List<Cut> of(long[] partitions, double fileSize, double taskSize) {
    List<Cut> cuts = new ArrayList<>();
    long openRound = -1;
    for (int i = 0; i + 1 < partitions.length; i++) {
      RowRange partition = new RowRange(partitions[i], partitions[i + 1]);
      long files =
          (long)
              Math.max(
                  1,
                  Math.min(
                      (double) partition.count(), Math.ceil(partition.count() / fileSize - SLACK)));
      Checks.range("the number of parts", cuts.size() + files, 1, PartCounts.MAX_PARTS);
      long round = (long) ((partition.from() - partitions[0] + partition.count() / 2.0) / taskSize);
      boolean isAlone = files > 1 || partition.count() >= taskSize;
      for (int file = 0; file < files && (isAlone || round != openRound); file++) {
        cuts.add(new Cut(partition.piece(file, (int) files).from(), file));
      }
      openRound = isAlone ? -1 : round;
    }
    return cuts.isEmpty() ? List.of(new Cut(partitions[0], 0)) : cuts;
  }
}
