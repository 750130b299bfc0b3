package dev.rowmill.internal.order;

import dev.rowmill.internal.generate.RowList;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.input.Parallel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Puts the rows of a task in order, a bucket at a time. Not thread-safe. */
public final class SortedRows {
  private final TableGenerator table;
  private final RowSorter sorter;
  private long[] rows = new long[0];

  public SortedRows(TableGenerator table) {
    this.table = table;
    sorter = new RowSorter(new KeyEncoder(table));
  }

  /** All rows of a table that must be shuffled, sorted in this JVM. */
  public static RowList all(TableGenerator table) {
    Arrangement whole = new Arrangement(table.slice(), 1, Long.MAX_VALUE);
    RowScanner scanner = whole.newScanner(0, table);
    List<byte[]> fragments = new ArrayList<>();
    for (int scan = 0; scan < whole.scans(); scan++) {
      scanner.scan(whole.scanned(scan), scan == 0, (task, fragment) -> fragments.add(fragment));
    }
    return new SortedRows(table).of(0, fragments, true);
  }

  /** The rows of one table in the fragments, which may come in any order. */
  public RowList of(int tableIndex, List<byte[]> fragments, boolean onAllCores) {
    SortedMap<Integer, List<Fragment.Run>> byBucket = new TreeMap<>();
    fragments.stream()
        .map(Fragment::new)
        .filter(fragment -> fragment.table() == tableIndex)
        .sorted(Comparator.comparingLong(Fragment::firstRow))
        .flatMap(fragment -> fragment.runs().stream())
        .forEach(
            run -> byBucket.computeIfAbsent(run.bucket(), unused -> new ArrayList<>()).add(run));
    List<List<Fragment.Run>> buckets = List.copyOf(byBucket.values());
    int[] starts = new int[buckets.size() + 1];
    for (int i = 0; i < buckets.size(); i++) {
      starts[i + 1] =
          Math.addExact(starts[i], buckets.get(i).stream().mapToInt(Fragment.Run::count).sum());
    }
    RowList list = new RowList(table.slice().rows(), starts[buckets.size()]);
    if (onAllCores) {
      Parallel.mapPerThread(
          buckets.size(),
          () -> {
            SortedRows own = new SortedRows(table);
            return i -> own.add(buckets.get(i), list, starts[i], starts[i + 1] - starts[i]);
          });
    } else {
      for (int i = 0; i < buckets.size(); i++) {
        add(buckets.get(i), list, starts[i], starts[i + 1] - starts[i]);
      }
    }
    return list;
  }

  private RowList add(List<Fragment.Run> bucket, RowList list, int position, int count) {
    if (count > rows.length) {
      rows = new long[count + count / 4];
    }
    int size = 0;
    for (Fragment.Run run : bucket) {
      run.unpack(rows, size);
      size += run.count();
    }
    sorter.sort(rows, count);
    list.set(position, rows, count);
    return list;
  }
}
