package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.spec.ScalarType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A typed, pure function of a row number. Nodes are immutable, hold no cells, and are equal only to
 * themselves; a {@link Frame} compiles each into one loop.
 */
public abstract sealed class Node
    permits RowNumber,
        Call,
        Decode,
        Reference,
        Mask,
        Elements,
        Fields,
        Repeat,
        InputLine,
        KeyCells,
        Fold,
        Guarded,
        Switch,
        Field,
        Formatted,
        AtRows,
        BatchNumber,
        Inherited {
  private final Vector shape;
  private final Traits traits;
  private final List<Node> inputs;

  private final boolean readsBatch;

  Node(Vector shape, Traits traits, List<Node> inputs) {
    this(shape, traits, inputs, false);
  }

  /** {@code readsBatch} tells of what it reads beside its inputs. */
  Node(Vector shape, Traits traits, List<Node> inputs, boolean readsBatch) {
    this.readsBatch = readsBatch || inputs.stream().anyMatch(Node::readsBatch);
    this.shape = shape;
    this.traits = traits;
    this.inputs = List.copyOf(inputs);
  }

  /** A vector of no cells, with the type, bounds, alphabet and nullability of the values. */
  public final Vector shape() {
    return shape;
  }

  /** The shape of a node that is known to be no collection or struct. */
  public final ScalarVector scalars() {
    return (ScalarVector) shape;
  }

  public final ScalarType type() {
    return scalars().type();
  }

  public final boolean isNullable() {
    return shape.isNullable();
  }

  public final Traits traits() {
    return traits;
  }

  /** The nodes that this one reads at its own row numbers. */
  public final List<Node> inputs() {
    return inputs;
  }

  /** Whether a row's value can differ from one batch of changes to the next. */
  public final boolean readsBatch() {
    return readsBatch;
  }

  /** The keys that decide the values, if there are such. */
  public @Nullable Dictionary dictionary() {
    return null;
  }

  /**
   * This node with {@link KeyCells} for itself, or for those inside it, whose dictionary is wanted.
   */
  public Node asKeys(Predicate<Dictionary> wanted) {
    Dictionary own = dictionary();
    return own != null && !isNullable() && wanted.test(own) ? new KeyCells(own) : this;
  }

  /** Visits the nodes that are not done, each after its inputs. A long chain takes no stack. */
  public final void walk(Predicate<Node> isDone, Consumer<Node> visitor) {
    Deque<Node> open = new ArrayDeque<>(List.of(this));
    Set<Node> opened = new HashSet<>();
    while (!open.isEmpty()) {
      Node node = open.element();
      if (isDone.test(node)) {
        open.pop();
      } else if (opened.add(node)) {
        for (int i = node.inputs.size() - 1; i >= 0; i--) {
          open.push(node.inputs.get(i));
        }
      } else {
        visitor.accept(open.pop());
      }
    }
  }

  /** Adds this node's loop to a frame that has its inputs, and returns the vector that it fills. */
  abstract Vector compile(Frame frame);

  /** Adds what this node takes, apart from its inputs. */
  void addTo(Footprint footprint) {
    footprint.addStep(shape.maxBytes());
  }

  /** Has a frame ask the joined tables for the keys that this node needs, apart from its inputs. */
  void requestKeys(Frame frame) {}

  static Vector nullableIf(boolean isNullable, Vector shape) {
    return isNullable ? shape.withNulls(new byte[shape.capacity()]) : shape;
  }
}
