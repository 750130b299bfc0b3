package dev.rowmill.internal.write;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.RowFilter;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.order.Arrangement;
import dev.rowmill.internal.order.Partitions;
import dev.rowmill.internal.order.SortedRows;
import dev.rowmill.internal.table.TableType;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The files of the tasks of a table with partitions or an order. Not thread-safe. */
public final class ArrangedFiles {
  /**
   * One file.
   *
   * @param folder of its partition, with a slash at its end; empty if the table has none
   * @param index among the files of that folder
   */
  public record File(String folder, int index, FileEncoder encoder, RowRange positions) {}

  private final Arrangement arrangement;
  private final FormatSettings format;
  private final TableGenerator table;
  private final TableGenerator inFiles;
  private final Partitions partitions;
  private final SortedRows sorter;

  /** {@code generators} makes one for a slice of the table. */
  public ArrangedFiles(
      Arrangement arrangement,
      FormatSettings format,
      Function<TableSlice, TableGenerator> generators) {
    this.arrangement = arrangement;
    this.format = format;
    table = generators.apply(arrangement.table());
    inFiles = generators.apply(format.inFiles(arrangement.table()));
    partitions = new Partitions(table);
    sorter = new SortedRows(table);
  }

  /** A generator at the rows that the scans of a shuffled table sent, in their order. */
  public TableGenerator sorted(int tableIndex, List<byte[]> received, int threads) {
    return inFiles.at(sorter.of(tableIndex, received, threads > 1));
  }

  /**
   * A task's files. A partition has none without rows, and a table with no partitions always one.
   */
  public List<File> of(int tableIndex, int task, List<byte[]> received, int threads) {
    TableGenerator rows =
        arrangement.isShuffled() ? sorted(tableIndex, received, threads) : inFiles;
    RowRange all = arrangement.isShuffled() ? rows.positions() : arrangement.rows(task);
    FileEncoder encoder = new FileEncoder(rows, format);
    if (arrangement.table().partitionBy().isEmpty()) {
      return List.of(new File("", task, encoder, all));
    }
    long[] starts = partitions.starts(all, rows::rowAt);
    Optional<RowFilter> filter = rows.newFilter();
    List<File> files = new ArrayList<>();
    for (int i = 0; i + 1 < starts.length; i++) {
      RowRange positions = new RowRange(starts[i], starts[i + 1]);
      if (filter.map(kept -> kept.hasAny(positions)).orElse(true)) {
        files.add(
            new File(
                folderOf(rows.rowAt(starts[i])),
                i == 0 ? arrangement.fileIndex(task) : 0,
                encoder,
                positions));
      }
    }
    return List.copyOf(files);
  }

  private String folderOf(long row) {
    String folder = partitions.folderOf(row);
    if (folder.contains("=/") && format.tableType().equals(Optional.of(TableType.DELTA))) {
      throw new BadRequestException(
          "the partition "
              + folder
              + " of "
              + table.slice().name()
              + " has an empty string, which Delta reads as null; make it another value, or use iceberg");
    }
    return folder;
  }
}
