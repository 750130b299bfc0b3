package dev.rowmill.internal.batch;

/** Keys in place of values, for a reader that works on each key's value only once. */
public final class DictionaryVector extends Vector {
  private final long[] keys;
  private final long keyCount;
  private final VectorSource dictionary;
  private final boolean hasNoRepeats;

  public DictionaryVector(
      long[] keys, long keyCount, VectorSource dictionary, boolean hasNoRepeats) {
    super(keys.length);
    this.keys = keys;
    this.keyCount = keyCount;
    this.dictionary = dictionary;
    this.hasNoRepeats = hasNoRepeats;
  }

  /** Whether different keys are known to give different values. */
  public boolean hasNoRepeats() {
    return hasNoRepeats;
  }

  public long[] keys() {
    return keys;
  }

  /** Every key is below this. */
  public long keyCount() {
    return keyCount;
  }

  /** Gives the values of keys, none of them null. */
  public VectorSource dictionary() {
    return dictionary;
  }

  @Override
  public long maxBytes() {
    return dictionary.vector().maxBytes();
  }

  @Override
  Object value(int index) {
    dictionary.fill(new long[] {keys[index]}, 1);
    return dictionary.vector().value(0);
  }
}
