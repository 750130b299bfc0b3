package dev.rowmill.distribution;

/**
 * Picks an index by weight with one load and no branch (Vose, "A Linear Algorithm for Generating
 * Random Numbers with a Given Distribution", 1991).
 */
final class AliasTable {
  /** For each slot, the chance of keeping it in the high bits, and its alias in the low ones. */
  private final long[] slots;

  AliasTable(double[] weights) {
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

  int pick(long randomBits) {
    int mask = slots.length - 1;
    int slot = (int) randomBits & mask;
    long entry = slots[slot];
    int keep = (int) ((((randomBits >>> 1) | mask) - entry) >> 63);
    return (slot & keep) | ((int) entry & mask & ~keep);
  }
}
