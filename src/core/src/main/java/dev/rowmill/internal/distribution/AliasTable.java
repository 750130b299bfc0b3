package dev.rowmill.internal.distribution;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/**
 * Picks an index by weight with one load and no branch (Vose, "A Linear Algorithm for Generating
 * Random Numbers with a Given Distribution", 1991).
 */
public final class AliasTable {
  /** For each slot, the chance of keeping it in the high bits, and its alias in the low ones. */
  private final long[] slots;

  public AliasTable(double[] weights) {
    int size = Math.max(2, Integer.highestOneBit(2 * weights.length - 1));
    double total = 0;
    for (double weight : weights) {
      total += weight;
    }
    slots = new long[size];
    double[] shares = new double[size];
    // Slots with less than a full share are stacked from the left, the others from the right.
    int[] stacks = new int[size];
    int under = 0;
    int over = size;
    for (int slot = 0; slot < size; slot++) {
      shares[slot] = slot < weights.length ? weights[slot] / total * size : 0;
      slots[slot] = slot;
      stacks[shares[slot] < 1 ? under++ : --over] = slot;
    }
    while (under > 0 && over < size) {
      int poor = stacks[--under];
      int rich = stacks[over];
      slots[poor] = ((long) (shares[poor] * 0x1p63) & -size) | rich;
      shares[rich] = (shares[rich] + shares[poor]) - 1;
      if (shares[rich] < 1) {
        over++;
        stacks[under++] = rich;
      }
    }
  }

  /** For each slot, what its index and its alias stand for. */
  public long[] outcomes(IntToLongFunction outcomeOfIndex) {
    long[] outcomes = new long[2 * slots.length];
    Arrays.setAll(
        outcomes,
        i ->
            outcomeOfIndex.applyAsLong(
                i % 2 == 1 ? i / 2 : (int) slots[i / 2] & (slots.length - 1)));
    return outcomes;
  }

  /** What {@link #pick}'s index stands for, in fewer steps. */
  public long pick(long randomBits, long[] outcomes) {
    int slot = (int) randomBits & (slots.length - 1);
    return outcomes[
        2 * slot + (int) ((((randomBits >>> 1) | (slots.length - 1)) - slots[slot]) >>> 63)];
  }

  int pick(long randomBits) {
    int mask = slots.length - 1;
    int slot = (int) randomBits & mask;
    long entry = slots[slot];
    int keep = (int) ((((randomBits >>> 1) | mask) - entry) >> 63);
    return (slot & keep) | ((int) entry & mask & ~keep);
  }
}
