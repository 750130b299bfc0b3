package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Distribution;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;

/**
 * Picks each row's key below a limit of its own. A Zipf key is drawn from the next power of two,
 * and again if it is too great, which fewer than half are. Not thread-safe.
 */
public final class GrowingSampler {

  private final Distribution.Drawn drawn;
  private final LongFunction<KeySampler> samplers;
  private final RandomBits bits;
  private final RandomBits hot;
  private final Map<Integer, KeySampler> byWidth = new HashMap<>();
  private final int[] cells;
  private final long[] numbers;
  private final long[] draws;

  /** {@code samplers} gives the distribution's sampler of that many keys. */
  public GrowingSampler(
      Distribution.Drawn drawn, LongFunction<KeySampler> samplers, RandomBits bits, int capacity) {
    this.samplers = samplers;
    this.drawn = drawn;
    this.bits = bits;
    hot = bits.fork("hot");
    cells = new int[capacity];
    numbers = new long[capacity];
    draws = new long[capacity];
  }

  public static boolean takes(Distribution.Drawn drawn) {
    return drawn.isUniform()
        || drawn instanceof Distribution.Zipf
        || drawn instanceof Distribution.Hotspot;
  }

  /** Every limit is at least 1. */
  public void sample(long[] rows, long[] limits, long[] keys, int count) {
    if (drawn instanceof Distribution.Zipf) {
      long widths = 0;
      for (int i = 0; i < count; i++) {
        widths |= 1L << widthOf(limits[i]);
      }
      for (; widths != 0; widths &= widths - 1) {
        zipf(Long.numberOfTrailingZeros(widths), rows, limits, keys, count);
      }
    } else if (drawn instanceof Distribution.Hotspot hotspot) {
      for (int i = 0; i < count; i++) {
        long hotKeys = Math.min(hotspot.keys(), limits[i]);
        long draw = bits.at(rows[i]);
        keys[i] =
            hotKeys == limits[i] || RandomBits.fraction(hot.at(rows[i])) < hotspot.share()
                ? RandomBits.upTo(hotKeys - 1, draw)
                : hotKeys + RandomBits.upTo(limits[i] - hotKeys - 1, draw);
      }
    } else {
      for (int i = 0; i < count; i++) {
        keys[i] = RandomBits.upTo(limits[i] - 1, bits.at(rows[i]));
      }
    }
  }

  /** Sets the keys of the rows whose limits have that many bits. */
  private void zipf(int width, long[] rows, long[] limits, long[] keys, int count) {
    int open = 0;
    for (int i = 0; i < count; i++) {
      cells[open] = i;
      numbers[open] = rows[i];
      open += widthOf(limits[i]) == width ? 1 : 0;
    }
    KeySampler sampler = samplerOf(width);
    for (RandomBits round = bits; open > 0; round = round.fork("")) {
      sampler.sample(round, numbers, draws, open);
      int left = 0;
      for (int i = 0; i < open; i++) {
        int cell = cells[i];
        keys[cell] = draws[i];
        cells[left] = cell;
        numbers[left] = numbers[i];
        left += draws[i] < limits[cell] ? 0 : 1;
      }
      open = left;
    }
  }

  private KeySampler samplerOf(int width) {

    return byWidth.computeIfAbsent(
        width, unused -> samplers.apply(width == Long.SIZE - 1 ? Long.MAX_VALUE : 1L << width));
  }

  private static int widthOf(long limit) {
    return Long.SIZE - Long.numberOfLeadingZeros(limit - 1);
  }
}
