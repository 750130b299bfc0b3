package dev.rowmill.internal.change;

import dev.rowmill.internal.random.RandomBits;
import java.util.Arrays;

/**
 * Something that happens to each row in each batch with one chance, so that the gaps are geometric.
 * Batches are cut into epochs of about one gap. A row's epoch has a Poisson count of events at
 * uniform places, which makes each batch an independent trial. So a late batch costs what the first
 * does.
 */
final class Recurrence {
  /**
   * An epoch's random word holds the places of its first events, and above them what decides their
   * count.
   */
  private static final int QUICK_EVENTS = 3;

  private static final int PLACE_BITS = 13;
  private static final int COUNT_SHIFT = QUICK_EVENTS * PLACE_BITS;

  /** More events than this have a chance below that of any count. */
  private static final int MOST_EVENTS = 12;

  private final RandomBits bits;
  private final int epochBits;
  private final int lastPlace;

  /** A row has more than k events in an epoch if the top of its word reaches entry k. */
  private final long[] thresholds = new long[MOST_EVENTS + 1];

  Recurrence(double chance, RandomBits bits) {
    this.bits = bits;
    double perBatch = -StrictMath.log1p(-chance);
    epochBits = Math.max(0, Math.min(PLACE_BITS, Math.getExponent(1 / perBatch)));
    lastPlace = (1 << epochBits) - 1;
    double mean = Math.scalb(perBatch, epochBits);
    Arrays.fill(thresholds, Long.MAX_VALUE);
    double term = StrictMath.exp(-mean);
    double sum = 0;
    // In an epoch of one batch, only the first event counts.
    for (int events = 0; events < (epochBits == 0 ? 1 : MOST_EVENTS); events++) {
      sum += term;
      thresholds[events] = Math.round(Math.scalb(sum, Long.SIZE - COUNT_SHIFT));
      term *= mean / (events + 1);
    }
  }

  boolean happensIn(long row, int batch) {
    return latestPlace(wordOf(row, batch), batch & lastPlace) == (batch & lastPlace);
  }

  /**
   * The same for many rows: all ones where it happens, and else 0. The middle loop is one that the
   * JIT vectorises.
   */
  void happensIn(long[] rows, long[] batches, long[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = wordOf(rows[i], batches[i]);
    }
    matchQuickEvents(batches, out, count);
    for (int i = nextWithMore(out, 0, count); i < count; i = nextWithMore(out, i + 1, count)) {
      out[i] = happensIn(rows[i], (int) batches[i]) ? -1 : 0;
    }
  }

  /**
   * Replaces each word with all ones if one of its places is the batch's; else with 1 if there are
   * more events, or with 0.
   */
  private void matchQuickEvents(long[] batches, long[] words, int count) {
    long mask = lastPlace;
    long one = thresholds[0] - 1;
    long two = thresholds[1] - 1;
    long three = thresholds[2] - 1;
    long more = thresholds[QUICK_EVENTS] - 1;
    for (int i = 0; i < count; i++) {
      long word = words[i];
      long events = word >>> COUNT_SHIFT;
      long hit =
          ((((word ^ batches[i]) & mask) - 1) & (one - events))
              | (((((word >>> PLACE_BITS) ^ batches[i]) & mask) - 1) & (two - events))
              | (((((word >>> (2 * PLACE_BITS)) ^ batches[i]) & mask) - 1) & (three - events));
      words[i] = -(hit >>> 63) | ((more - events) >>> 63);
    }
  }

  private static int nextWithMore(long[] matches, int from, int count) {
    for (int i = from; i < count; i++) {
      if (matches[i] == 1) {
        return i;
      }
    }
    return count;
  }

  private long wordOf(long row, long batch) {
    return bits.at(row + (batch >> epochBits) * RandomBits.GOLDEN);
  }

  /** The last batch up to that one in which it happens, if that is after {@code since}; else 0. */
  int last(long row, int since, int batch) {
    for (int end = batch; end > since; end = (end & ~lastPlace) - 1) {
      int place = latestPlace(wordOf(row, end), end & lastPlace);
      if (place >= 0) {
        int found = (end & ~lastPlace) + place;
        return found > since ? found : 0;
      }
    }
    return 0;
  }

  /**
   * The place of an epoch's last event up to a limit, or -1. The usual counts take no branch, which
   * could not be predicted.
   */
  private int latestPlace(long word, int limit) {
    long count = word >>> COUNT_SHIFT;
    int latest =
        Math.max(
            placeOf(word, count - thresholds[0], limit),
            Math.max(
                placeOf(word >>> PLACE_BITS, count - thresholds[1], limit),
                placeOf(word >>> (2 * PLACE_BITS), count - thresholds[2], limit)));
    for (int event = QUICK_EVENTS; count >= thresholds[event]; event++) {
      word = RandomBits.redraw(word);
      latest = Math.max(latest, placeOf(word, 0, limit));
    }
    return latest;
  }

  /** An event's place; or -1 if that is past the limit, or {@code exists} is negative. */
  private int placeOf(long bits, long exists, int limit) {
    int place = (int) bits & lastPlace;
    return place | (int) (exists >> 63) | ((limit - place) >> 31);
  }
}
