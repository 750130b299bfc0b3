package dev.rowmill.internal.literal;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Remembers what is costly to make of a few keys, and forgets all when they grow many. Thread-safe.
 */
public final class Memo<K, V> {
  private static final int MOST = 256;

  private final Map<K, V> known = new HashMap<>();
  private final Function<K, V> maker;

  public Memo(Function<K, V> maker) {
    this.maker = maker;
  }

  public synchronized V get(K key) {
    if (known.size() == MOST && !known.containsKey(key)) {
      known.clear();
    }
    return known.computeIfAbsent(key, maker);
  }
}
