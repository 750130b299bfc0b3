package dev.rowmill.internal.domain;

import dev.rowmill.internal.random.Divisor;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Domain;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Deals the keys of a string domain to its lengths in turn, like cards to players, so that each key
 * gets a length and an index among the strings of that length. When the shortest length has no
 * strings left, the deal goes on among the longer ones.
 */
final class LengthAllocation {
  /** From its first key on, a round deals to these lengths, each of which holds firstIndex keys. */
  private static final class Round {
    final long firstKey;
    final long lastKey;
    final long firstIndex;
    final int[] lengths;
    final Divisor players;

    Round(long firstKey, long lastKey, long firstIndex, int[] lengths) {
      this.firstKey = firstKey;
      this.lastKey = lastKey;
      this.firstIndex = firstIndex;
      this.lengths = lengths;
      players = new Divisor(lengths.length);
    }

    void deal(long card, int cell, int[] cellLengths, long[] cellIndexes) {
      long turn = players.divide(card);
      cellLengths[cell] = lengths[(int) (card - turn * lengths.length)];
      cellIndexes[cell] = firstIndex + turn;
    }
  }

  private final Round[] rounds;
  private final long maxIndex;

  LengthAllocation(Domain.Strings domain, RandomBits bits) {
    List<Round> dealt = new ArrayList<>();
    long key = 0;
    long index = 0;
    for (int shortest = domain.length().min(); key < domain.cardinality(); shortest++) {
      int[] lengths = spreadOut(new Bounds(shortest, domain.length().max()), bits.at(shortest));
      long turns = Domain.Strings.room(domain.type(), new Bounds(shortest, shortest)) - index;
      long keysLeft = domain.cardinality() - key;
      long keys = turns > keysLeft / lengths.length ? keysLeft : turns * lengths.length;
      dealt.add(new Round(key, key + keys - 1, index, lengths));
      key += keys;
      index += (keys - 1) / lengths.length + 1;
    }
    rounds = dealt.toArray(new Round[0]);
    maxIndex = index - 1;
  }

  long maxIndex() {
    return maxIndex;
  }

  void deal(long[] keys, int count, int[] lengths, long[] indexes) {
    Round first = rounds[0];
    for (int i = 0; i < count; i++) {
      first.deal(keys[i], i, lengths, indexes);
    }
    for (int i = 0; rounds.length > 1 && i < count; i++) {
      if (keys[i] > first.lastKey) {
        Round round = roundOf(keys[i]);
        round.deal(keys[i] - round.firstKey, i, lengths, indexes);
      }
    }
  }

  private Round roundOf(long key) {
    int round = 0;
    while (key > rounds[round].lastKey) {
      round++;
    }
    return rounds[round];
  }

  /**
   * Steps by the golden ratio, so that the first few keys, Zipf's hot ones, span the bounds too.
   */
  private static int[] spreadOut(Bounds bounds, long randomBits) {
    int count = bounds.count();
    long step = count * 618L / 1000;
    while (!BigInteger.valueOf(step).gcd(BigInteger.valueOf(count)).equals(BigInteger.ONE)) {
      step++;
    }
    int[] lengths = new int[count];
    for (int i = 0; i < count; i++) {
      lengths[i] =
          bounds.min() + (int) ((RandomBits.within(bounds, randomBits) + i * step) % count);
    }
    return lengths;
  }
}
