package dev.rowmill.internal.stats;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Summary} from values that each come once, with their counts. */
final class Summarizer {
  private static final class Counted {
    final byte[] value;
    final long count;

    Counted(byte[] value, long count) {
      this.value = value;
      this.count = count;
    }
  }

  private final ValueOrder order;
  private final Bins bins;
  private final Comparator<Counted> rarestFirst;
  private final PriorityQueue<Counted> frequent;
  private final long[] histogram;
  private byte @Nullable [] least;
  private byte @Nullable [] greatest;
  private long nulls;
  private long distinct;
  private long joined;
  private long orphans;
  private long childless;
  private long fanOut;

  Summarizer(ValueOrder order, Bins bins) {
    this.order = order;
    this.bins = bins;
    rarestFirst =
        Comparator.<Counted>comparingLong(counted -> counted.count)
            .thenComparing(counted -> counted.value, order.reversed());
    frequent = new PriorityQueue<>(rarestFirst);
    histogram = new long[bins.count()];
  }

  void addNulls(long rows) {
    nulls += rows;
  }

  void addChildless(long parents) {
    childless += parents;
  }

  /** A value with its rows, and with those of the referenced column. */
  void add(byte[] bytes, int from, int length, long rows, long parents) {
    if (rows == 0) {
      childless += parents;
      return;
    }
    distinct++;
    joined = Math.addExact(joined, Math.multiplyExact(rows, parents));
    orphans += parents == 0 ? rows : 0;
    fanOut = Math.max(fanOut, parents == 0 ? 0 : rows);
    least = keep(least, -1, bytes, from, length);
    greatest = keep(greatest, 1, bytes, from, length);
    if (histogram.length > 0) {
      histogram[bins.of(order.number(bytes, from))] += rows;
    }
    Counted rarest = frequent.size() < Summary.RANKS ? null : frequent.element();
    if (rarest == null
        || rows > rarest.count
        || (rows == rarest.count && order.compare(bytes, from, length, rarest.value) < 0)) {
      frequent.add(new Counted(Arrays.copyOfRange(bytes, from, from + length), rows));
      if (rarest != null) {
        frequent.remove();
      }
    }
  }

  /**
   * A batch of numbers that each have one row. Only those that can change an end or be among the
   * least take the slow way.
   */
  void addDistinct(NumberVector numbers, int count) {
    long[] values = numbers.unscaled();
    byte[] present = numbers.present();
    long kept =
        frequent.size() < Summary.RANKS ? Long.MAX_VALUE : Words.get(frequent.element().value, 0);
    double binsPerUnit = 1 / (order.unit() * bins.width());
    double firstBin = bins.from() / bins.width();
    byte[] entry = new byte[Long.BYTES];
    long most = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      if (present[i] == 0) {
        continue;
      }
      if (values[i] <= kept) {
        Words.put(entry, 0, values[i]);
        add(entry, 0, entry.length, 1, 0);
        continue;
      }
      distinct++;
      most = Math.max(most, values[i]);
      if (histogram.length > 0) {
        histogram[
            Math.max(
                0, Math.min(histogram.length - 1, (int) (values[i] * binsPerUnit - firstBin)))]++;
      }
    }
    if (most > kept) {
      Words.put(entry, 0, most);
      greatest = keep(greatest, 1, entry, 0, entry.length);
    }
  }

  Summary summary() {
    return new Summary(
        nulls,
        distinct,
        Stream.of(least, greatest).filter(Objects::nonNull).map(HexFormat.of()::formatHex).toList(),
        frequent.stream()
            .sorted(rarestFirst.reversed())
            .limit(Summary.MOST_FREQUENT)
            .map(counted ->
                new Summary.Frequent(HexFormat.of().formatHex(counted.value), counted.count))
            .toList(),
        frequent.stream().map(counted -> counted.count).sorted(Comparator.reverseOrder()).toList(),
        Arrays.stream(histogram).boxed().toList(),
        joined,
        orphans,
        childless,
        fanOut);
  }

  /** In a sequence every value is a new end, so the array is used again where it can be. */
  private byte[] keep(byte @Nullable [] end, int side, byte[] bytes, int from, int length) {
    if (end != null && Integer.signum(order.compare(bytes, from, length, end)) != side) {
      return end;
    }
    byte[] kept = end != null && end.length == length ? end : new byte[length];
    System.arraycopy(bytes, from, kept, 0, length);
    return kept;
  }
}
