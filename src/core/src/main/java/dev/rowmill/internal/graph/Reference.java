package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import java.util.List;

/** Another node at the row numbers that some keys name: a parent's column, or a domain's values. */
public final class Reference extends Node {
  private final Node keys;
  private final Node target;
  private final Footprint ofTarget;

  /**
   * How many of the target's values a {@link ValueCache} holds, or 0 if they are made each time.
   */
  private final int cached;

  /** Every key is below {@code keyCount}. */
  public Reference(Node keys, long keyCount, Node target) {
    this(keys, keyCount, target, keys.traits().and(target.traits()));
  }

  /** A node's values, with traits that the caller knows them to have. */
  public static Node withTraits(Node node, Traits traits) {
    return new Reference(RowNumber.NODE, Long.MAX_VALUE, node, traits);
  }

  private Reference(Node keys, long keyCount, Node target, Traits traits) {
    super(target.shape(), traits, List.of(keys));
    this.keys = keys;
    this.target = target;
    ofTarget = new Footprint(List.of(target));
    cached = ValueCache.pays(target, ofTarget, keyCount) ? (int) keyCount : 0;
  }

  @Override
  Vector compile(Frame frame) {
    if (cached == 0) {
      return frame.at(keys).vector(target);
    }
    Resources resources = frame.sources().resources();
    ValueCache cache =
        resources.shared(List.of(target, cached), () -> new ValueCache(target, cached, resources));
    ScalarVector out = frame.newVector(this);
    long[] numbers = frame.longs(keys);
    frame.addStep(count -> cache.fill(numbers, count, out));
    return out;
  }

  @Override
  void requestKeys(Frame frame) {
    if (cached == 0 && frame.sources().joinsAnyOf(ofTarget)) {
      frame.at(keys).requestKeys(target);
    }
  }

  @Override
  void addTo(Footprint footprint) {
    if (cached == 0) {
      footprint.add(ofTarget, 1);
    } else {
      super.addTo(footprint);
      footprint.addTablesOf(ofTarget, 1);
    }
  }
}
