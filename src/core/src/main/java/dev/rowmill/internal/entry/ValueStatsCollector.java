package dev.rowmill.internal.entry;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.spec.ScalarType;
import java.util.Arrays;

/** Takes the {@link ValueStats} of the entries that it is given. */
public final class ValueStatsCollector implements EntrySink {
  private final ScalarType type;
  private final long[] countByLength = new long[Integer.SIZE];
  private final boolean[] seenBytes = new boolean[256];
  private long count;
  private long totalBytes;
  private int maxBytes;
  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;
  private int fractionDigits;

  public ValueStatsCollector(ScalarType type) {
    this.type = type;
  }

  @Override
  public void accept(long key, byte[] bytes, int from, int length) {
    count++;
    totalBytes += length;
    maxBytes = Math.max(maxBytes, length);
    countByLength[lengthBits(length)]++;
    if (type.kind().hasLength()) {
      boolean[] seen = seenBytes;
      for (int at = from; at < from + length; at++) {
        seen[bytes[at] & 0xFF] = true;
      }
      return;
    }
    long value = Words.get(bytes, from);
    min = Math.min(min, value);
    max = Math.max(max, value);
    if (type.kind().hasClock() && value % 1_000_000 != 0) {
      fractionDigits = Math.max(fractionDigits, value % 1000 == 0 ? 3 : 6);
    }
  }

  public void add(ValueStatsCollector other) {
    count += other.count;
    totalBytes += other.totalBytes;
    maxBytes = Math.max(maxBytes, other.maxBytes);
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
    fractionDigits = Math.max(fractionDigits, other.fractionDigits);
    Arrays.setAll(countByLength, bits -> countByLength[bits] + other.countByLength[bits]);
    for (int i = 0; i < seenBytes.length; i++) {
      seenBytes[i] |= other.seenBytes[i];
    }
  }

  public long count() {
    return count;
  }

  /** The type that was given; for timestamps, one that shows all the digits found. */
  public ScalarType type() {
    return type.kind().hasClock() ? type.withDigits(fractionDigits) : type;
  }

  public ValueStats stats() {
    return new ValueStats(
        count,
        totalBytes,
        maxBytes,
        min > max ? 0 : min,
        min > max ? 0 : max,
        Alphabet.ofBytes(seenBytes, countByLength[0] > 0),
        Arrays.stream(countByLength, 0, lengthBits(maxBytes) + 1).boxed().toList());
  }

  private static int lengthBits(int length) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(length);
  }
}
