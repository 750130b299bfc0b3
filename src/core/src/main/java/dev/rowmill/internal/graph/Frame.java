package dev.rowmill.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One list of row numbers in a {@link Program}, and the vectors of the nodes that are compiled at
 * them, each once.
 */
public final class Frame {
  /**
   * Cell i of the enclosing frame has the elements from {@code offsets[i]} to {@code offsets[i +
   * 1]}.
   */
  @SuppressWarnings("ArrayRecordComponent") // The array is shared with the step that fills it.
  private record Cells(Frame frame, int[] offsets) {}

  private final Sources sources;
  private final List<Runnable> steps;
  private final NumberVector numbers;

  /** Shared with the frames that have a number for each of this one's. */
  private final int[] count;

  private final @Nullable Cells cells;

  /** The batch of changes for each number. Elements have none. */
  private @Nullable NumberVector batches;

  /** A frame with the same numbers, which makes the nodes that no batch changes. */
  private @Nullable Frame unchanging;

  /** Where the numbers only stand for draws, the frame of the rows. */
  private @Nullable Frame ofRows;

  private final Map<Node, Vector> vectors = new HashMap<>();
  private final Map<Node, Frame> atKeys = new HashMap<>();
  private final Map<Node, Frame> asOfBatches = new HashMap<>();
  private final Map<Node, Frame> byDraws = new HashMap<>();
  private final Set<Node> requested = new HashSet<>();

  Frame(Sources sources, List<Runnable> steps, int capacity) {
    this(sources, steps, RowNumber.NODE.scalars().withCapacity(capacity), new int[1], null);
    batches = numbers.withCapacity(capacity);
  }

  private Frame(
      Sources sources,
      List<Runnable> steps,
      ScalarVector numbers,
      int[] count,
      @Nullable Cells cells) {
    this.sources = sources;
    this.steps = steps;
    this.numbers = (NumberVector) numbers;
    this.count = count;
    this.cells = cells;
  }

  public Vector vector(Node node) {
    node.walk(
        vectors::containsKey,
        next ->
            vectors.put(
                next,
                unchanging == null || next.readsBatch()
                    ? next.compile(this)
                    : unchanging.vector(next)));
    return requireNonNull(vectors.get(node));
  }

  public ScalarVector scalars(Node node) {
    return (ScalarVector) vector(node);
  }

  public TextVector texts(Node node) {
    return (TextVector) vector(node);
  }

  public long[] longs(Node node) {
    return ((NumberVector) vector(node)).unscaled();
  }

  public byte[][] masks(List<Node> nodes) {
    return nodes.stream().map(node -> vector(node).present()).toArray(byte[][]::new);
  }

  /**
   * Compiles only as much of a node as it takes to ask the joined tables for its keys. No key
   * depends on a value.
   */
  public void requestKeys(Node node) {
    node.walk(
        requested::contains,
        next -> {
          requested.add(next);
          next.requestKeys(this);
        });
  }

  public NumberVector numbers() {
    return numbers;
  }

  public int capacity() {
    return numbers.capacity();
  }

  public Sources sources() {
    return sources;
  }

  /** In a frame of elements, where each cell's start. */
  public int[] offsets() {
    return requireNonNull(cells).offsets();
  }

  Frame enclosing() {
    return requireNonNull(cells).frame();
  }

  /** The frame whose numbers are a node's values. */
  Frame at(Node keys) {
    if (keys.equals(RowNumber.NODE)) {
      return this;
    }
    ScalarVector others = scalars(keys);
    return atKeys.computeIfAbsent(
        keys,
        unused -> {
          Frame frame = alongside(others, null);
          frame.unchanging = unchanging == null || keys.readsBatch() ? null : unchanging.at(keys);
          return frame;
        });
  }

  /** The frame with these numbers whose batches are a node's values. */
  Frame asOf(Node node) {
    NumberVector others = (NumberVector) vector(node);
    return asOfBatches.computeIfAbsent(
        node,
        unused -> {
          Frame frame = alongside(numbers, cells);
          frame.batches = others;
          frame.unchanging = this;
          frame.ofRows = ofRows;
          return frame;
        });
  }

  /** The frame that draws by a node's values for these rows. */
  Frame drawingBy(Node node) {
    ScalarVector others = scalars(node);
    return byDraws.computeIfAbsent(
        node,
        unused -> {
          Frame frame = alongside(others, null);
          frame.ofRows = this;
          return frame;
        });
  }

  NumberVector batches() {
    return requireNonNull(batches);
  }

  Frame ofRows() {
    return requireNonNull(ofRows);
  }

  /** A frame with these numbers, in which some nodes have the vectors of others. */
  Frame replacing(List<Node> nodes, List<Node> others) {
    Frame frame = alongside(numbers, cells);
    for (int i = 0; i < nodes.size(); i++) {
      frame.vectors.put(nodes.get(i), vector(others.get(i)));
    }
    return frame;
  }

  /** A frame with up to that many numbers for each of this one's. */
  Frame elements(int most) {
    return new Frame(
        sources,
        steps,
        RowNumber.NODE.scalars().withCapacity(Math.multiplyExact(capacity(), most)),
        new int[1],
        new Cells(this, new int[capacity() + 1]));
  }

  ScalarVector newVector(Node node) {
    return (ScalarVector)
        Node.nullableIf(node.isNullable(), node.scalars().withCapacity(capacity()));
  }

  /** The step gets the count of the frame's numbers. */
  void addStep(IntConsumer step) {
    steps.add(() -> step.accept(count[0]));
  }

  void setCount(int rows) {
    count[0] = rows;
  }

  /** A frame with a number for each of this one's, as of the same batches. */
  private Frame alongside(ScalarVector others, @Nullable Cells around) {
    Frame frame = new Frame(sources, steps, others, count, around);
    frame.batches = batches;
    return frame;
  }
}
