package dev.rowmill.internal.parquet;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Lends large buffers to one column chunk after another, so that none is made anew for each. Not
 * thread-safe.
 */
final class Pool<T> {
  private final Supplier<T> maker;
  private final Consumer<T> emptier;
  private final List<T> all = new ArrayList<>();
  private int lent;

  Pool(Supplier<T> maker, Consumer<T> emptier) {
    this.maker = maker;
    this.emptier = emptier;
  }

  T borrow() {
    if (lent == all.size()) {
      all.add(maker.get());
    }
    return all.get(lent++);
  }

  void takeAllBack() {
    all.subList(0, lent).forEach(emptier);
    lent = 0;
  }
}
