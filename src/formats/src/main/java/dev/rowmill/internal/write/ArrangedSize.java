package dev.rowmill.internal.write;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.order.Arrangement;
import dev.rowmill.internal.order.RowScanner;
import dev.rowmill.internal.order.TableOrder;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The size of a table's files with its partitions and order, which change what a codec finds. */
public final class ArrangedSize {
  /** A table with more is thinned out to these. */
  private static final int MOST_SCANS = 32;

  private static final long TASK_ROWS = 1 << 20;
  private static final int MOST_TASKS = 1024;
  private static final int SAMPLE_TASKS = 4;

  private ArrangedSize() {}

  /** {@code files} are those that the table would have with no partitions. */
  public static double bytes(TableSlice slice, FormatSettings format, int files) {
    if (!new TableOrder(slice).isArranged()) {
      return SizeEstimate.bytes(slice, format, files);
    }
    long rows = slice.rows().count();
    long taskRows = Math.min(Math.max(TASK_ROWS, rows / MOST_SCANS), Math.max(1, rows));
    Arrangement arrangement =
        new Arrangement(
            slice,
            (int)
                Math.max(
                    1,
                    Math.min(
                        MOST_TASKS,
                        slice.partitionBy().isEmpty()
                            ? Math.min(files, rows / TASK_ROWS)
                            : rows / TASK_ROWS)),
            taskRows);
    Map<Integer, List<byte[]>> received = scanSome(arrangement);
    List<Integer> tasks =
        arrangement.isShuffled()
            ? List.copyOf(received.keySet())
            : IntStream.range(0, arrangement.tasks()).boxed().toList();
    ArrangedFiles source = new ArrangedFiles(arrangement, format, TableGenerator::forMeasuring);
    double bytes = 0;
    double measured = 0;
    try (EncoderMemory unused = new EncoderMemory(format, slice, 1)) {
      for (int samples = Math.min(SAMPLE_TASKS, tasks.size()), i = 0; i < samples; i++) {
        int task = tasks.get((2 * i + 1) * tasks.size() / (2 * samples));
        long room = TASK_ROWS;
        for (ArrangedFiles.File file :
            source.of(0, task, received.getOrDefault(task, List.of()), 1)) {
          RowRange taken = file.positions().take(file.positions().from(), room);
          bytes +=
              room == 0 ? 0 : (double) file.encoder().writeFile(taken, 1, (written, count) -> {});
          measured += (double) taken.count();
          room -= taken.count();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return measured == 0
        ? bytes
        : bytes / measured * (arrangement.isShuffled() ? SizeEstimate.rows(slice) : rows);
  }

  private static Map<Integer, List<byte[]>> scanSome(Arrangement arrangement) {
    Map<Integer, List<byte[]>> received = new TreeMap<>();
    int scans = Math.min(MOST_SCANS, arrangement.scans());
    RowScanner scanner =
        scans == 0
            ? null
            : arrangement.newScanner(0, TableGenerator.forMeasuring(arrangement.table()));
    for (int i = 0; scanner != null && i < scans; i++) {
      RowRange stretch = arrangement.table().rows().piece(i, scans);
      scanner.scan(
          stretch.take(stretch.from(), TASK_ROWS),
          false,
          (task, bytes) -> received.computeIfAbsent(task, unused -> new ArrayList<>()).add(bytes));
    }
    return received;
  }
}
