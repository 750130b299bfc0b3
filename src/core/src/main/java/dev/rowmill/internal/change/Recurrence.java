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
   * The places that one random word holds, and the bits of each. An epoch need be no longer than
   * all batches.
   */
  private static final int QUICK_EVENTS = 3;

  private static final int PLACE_BITS = 20;

  /** More events than this have a chance below 2^-53. */
  private static final int MOST_EVENTS = 20;

  private final RandomBits counts;
  private final RandomBits places;
  private final int epochBits;
  private final int lastPlace;

  /** A row has more than k events in an epoch if its 62 bits reach entry k. */
  private final long[] thresholds = new long[MOST_EVENTS + 1];

  Recurrence(double chance, RandomBits bits) {
    counts = bits.fork("counts");
    places = bits.fork("places");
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
      thresholds[events] = (long) (sum * 0x1p62);
      term *= mean / (events + 1);
    }
  }

  boolean happensIn(long row, int batch) {
    return latestPlace(row, batch >> epochBits, batch & lastPlace) == (batch & lastPlace);
  }

  /** The last batch up to that one in which it happens, if that is after {@code since}; else 0. */
  int last(long row, int since, int batch) {
    for (int end = batch; end > since; end = (end & ~lastPlace) - 1) {
      int place = latestPlace(row, end >> epochBits, end & lastPlace);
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
  private int latestPlace(long row, int epoch, int limit) {
    long number = row + epoch * RandomBits.GOLDEN;
    long count = counts.at(number) >>> 2;
    long word = places.at(number);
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
