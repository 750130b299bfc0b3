package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.Vector;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Another node of the same table at other rows, as of other batches, or with other draws. Unlike
 * those of a {@link Reference}, the numbers seldom repeat, and so are no dictionary's keys.
 */
public final class AtRows extends Node {
  /** What the numbers of the first input are to the target. */
  private enum Move {
    ROWS,
    BATCHES,
    DRAWS
  }

  private final Move move;
  private final Node target;
  private final Footprint ofTarget;
  private final @Nullable Dictionary dictionary;

  public AtRows(Node rows, Node target) {
    this(Move.ROWS, List.of(rows), target);
  }

  private AtRows(Move move, List<Node> inputs, Node target) {
    super(
        target.shape(),
        move == Move.ROWS ? Traits.NONE : target.traits().and(Traits.DISTINCT),
        inputs,
        move != Move.BATCHES && target.readsBatch());
    this.move = move;
    this.target = target;
    ofTarget = new Footprint(List.of(target));
    Dictionary inner = target.dictionary();
    dictionary =
        inner == null ? null : new Dictionary(moved(inner.keys()), inner.size(), inner.values());
  }

  /** A node with the values that it has after some batches of changes. */
  public static Node asOf(Node batches, Node target) {
    return target.readsBatch() ? new AtRows(Move.BATCHES, List.of(batches), target) : target;
  }

  /**
   * A node that draws by these numbers in place of the row's. It has {@link Inherited} some nodes
   * of the row.
   */
  public static Node redrawn(Node numbers, Collection<Node> inherited, Node target) {
    return new AtRows(
        Move.DRAWS, Stream.concat(Stream.of(numbers), inherited.stream()).toList(), target);
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return dictionary;
  }

  @Override
  public Node asKeys(Predicate<Dictionary> wanted) {
    Node keys = target.asKeys(wanted);
    return keys.equals(target) ? this : moved(keys);
  }

  @Override
  Vector compile(Frame frame) {
    return frameOfTarget(frame).vector(target);
  }

  @Override
  void requestKeys(Frame frame) {
    if (frame.sources().joinsAnyOf(ofTarget)) {
      frameOfTarget(frame).requestKeys(target);
    }
  }

  @Override
  void addTo(Footprint footprint) {
    footprint.add(ofTarget, 1);
  }

  private Node moved(Node other) {
    return new AtRows(move, inputs(), other);
  }

  private Frame frameOfTarget(Frame frame) {
    Node numbers = inputs().get(0);
    return switch (move) {
      case ROWS -> frame.at(numbers);
      case BATCHES -> frame.asOf(numbers);
      case DRAWS -> frame.drawingBy(numbers);
    };
  }
}
