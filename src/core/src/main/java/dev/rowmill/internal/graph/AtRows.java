package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.Vector;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Another node of the same table at other rows. Unlike a {@link Reference}, those seldom repeat,
 * and so are no dictionary's keys.
 */
public final class AtRows extends Node {
  private final Node target;
  private final Footprint ofTarget;
  private final @Nullable Dictionary dictionary;

  public AtRows(Node rows, Node target) {
    super(target.shape(), Traits.NONE, List.of(rows));
    this.target = target;
    ofTarget = new Footprint(List.of(target));
    Dictionary inner = target.dictionary();
    dictionary =
        inner == null
            ? null
            : new Dictionary(new AtRows(rows, inner.keys()), inner.size(), inner.values());
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return dictionary;
  }

  @Override
  public Node asKeys(Predicate<Dictionary> wanted) {
    Node keys = target.asKeys(wanted);
    return keys.equals(target) ? this : new AtRows(inputs().get(0), keys);
  }

  @Override
  Vector compile(Frame frame) {
    return frame.at(inputs().get(0)).vector(target);
  }

  @Override
  void requestKeys(Frame frame) {
    if (frame.sources().joinsAnyOf(ofTarget)) {
      frame.at(inputs().get(0)).requestKeys(target);
    }
  }

  @Override
  void addTo(Footprint footprint) {
    footprint.add(ofTarget, 1);
  }
}
