package dev.rowmill.internal.random;

/**
 * A random subset of the numbers below a size, any of whose members can be found by its rank. The
 * numbers are halved again and again, and a hypergeometric draw says how many members each half
 * has. A member costs a draw for each halving, unless it was asked for lately. Not thread-safe.
 */
public final class OrderedSubset {
  /** Up to this many members, or others, are dealt one by one; more by a normal approximation. */
  private static final int FEW = 8;

  private static final int REMEMBERED = 4096;

  private final long size;
  private final long members;
  private final RandomBits bits;

  /** Pairs of a rank plus one and its member, by the rank's low bits. */
  private long[] remembered = {};

  public OrderedSubset(long size, long members, RandomBits bits) {
    this.size = size;
    this.members = members;
    this.bits = bits;
  }

  /** Puts the member of each rank in its place. */
  public void select(long[] ranks, int count) {
    if (remembered.length == 0) {
      remembered = new long[2 * REMEMBERED];
    }
    for (int i = 0; i < count; i++) {
      int slot = 2 * ((int) ranks[i] & (REMEMBERED - 1));
      if (remembered[slot] != ranks[i] + 1) {
        remembered[slot] = ranks[i] + 1;
        remembered[slot + 1] = find(ranks[i]);
      }
      ranks[i] = remembered[slot + 1];
    }
  }

  private long find(long rank) {
    long first = 0;
    long numbers = size;
    long inside = members;
    while (inside < numbers && numbers > 1) {
      long half = numbers / 2;
      // No two halvings have the same middle.
      long below = membersBelow(half, numbers, inside, bits.at(first + half));
      if (rank < below) {
        numbers = half;
        inside = below;
      } else {
        first += half;
        numbers -= half;
        inside -= below;
        rank -= below;
      }
    }
    return first + rank;
  }

  private static long membersBelow(long half, long numbers, long inside, long draw) {
    long fewer = Math.min(inside, numbers - inside);
    long below = 0;
    if (fewer <= FEW) {
      for (int dealt = 0; dealt < fewer; dealt++, draw = RandomBits.redraw(draw)) {
        below += (Unsigned.multiplyHigh(draw, numbers - dealt) - (half - below)) >>> 63;
      }
    } else {
      // Four uniform numbers add up to a nearly normal one. Rounding adds a variance of 1/12.
      long sum = (draw & 0xFFFF) + (draw >>> 16 & 0xFFFF) + (draw >>> 32 & 0xFFFF) + (draw >>> 48);
      double share = (double) fewer / numbers;
      double variance = fewer * (1 - share) / 4 * numbers / (numbers - 1) - 1.0 / 12;
      below = Math.round(share * half + (sum - 131_070) * 0x1p-16 * Math.sqrt(3 * variance));
      below = Math.max(0, Math.min(fewer, below));
    }
    return fewer == inside ? below : half - below;
  }
}
