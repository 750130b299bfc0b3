package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Another node at the row numbers that some keys name: a parent's column, or a domain's values. */
public final class Reference extends Node {
  private final Node keys;
  private final Node target;
  private final Footprint ofTarget;

  /**
   * How many of the target's values a {@link ValueCache} holds, or 0 if they are made each time.
   */
  private final int cached;

  private final @Nullable Dictionary dictionary;

  /** Every key is below {@code keyCount}. */
  public Reference(Node keys, long keyCount, Node target) {
    this(keys, keyCount, target, keys.traits().and(target.traits()), false);
  }

  /** A node's values, with traits that the caller knows them to have. */
  public static Node withTraits(Node node, Traits traits) {
    return new Reference(RowNumber.NODE, Long.MAX_VALUE, node, traits, false);
  }

  /** A node's values from a table of all its dictionary's, if they are few and always at hand. */
  public static Node tabulated(Node node) {
    Dictionary few = node.dictionary();
    return few == null || !ValueCache.holdsAll(few.values(), few.size())
        ? node
        : new Reference(few.keys(), few.size(), few.values(), node.traits(), true);
  }

  private Reference(Node keys, long keyCount, Node target, Traits traits, boolean isTabulated) {
    super(target.shape(), traits, List.of(keys), target.readsBatch());
    this.keys = keys;
    this.target = target;
    ofTarget = new Footprint(List.of(target));
    cached = isTabulated || ValueCache.pays(target, ofTarget, keyCount) ? (int) keyCount : 0;
    dictionary = dictionaryOf(keys, keyCount, target);
  }

  /** A parent's column with fewer values than rows has the better keys. */
  private static @Nullable Dictionary dictionaryOf(Node keys, long keyCount, Node target) {
    Dictionary inner = target.dictionary();
    if (keys.equals(RowNumber.NODE)) {
      return inner;
    }
    if (inner != null && inner.size() < keyCount) {
      return new Dictionary(
          new Reference(keys, keyCount, inner.keys()), inner.size(), inner.values());
    }
    return target.shape() instanceof ScalarVector && !target.readsBatch()
        ? new Dictionary(keys, keyCount, target)
        : null;
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return dictionary;
  }

  @Override
  public Node asKeys(Predicate<Dictionary> wanted) {
    return keys.equals(RowNumber.NODE) ? target.asKeys(wanted) : super.asKeys(wanted);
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
