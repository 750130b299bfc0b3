package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.internal.random.RandomBits;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A kernel applied to other nodes: a draw, a permutation, an operator or a choice. */
public final class Call extends Node {
  /** Gives the loop that fills that many cells of {@code out}; or fills all now, and gives null. */
  public interface Kernel {
    @Nullable IntConsumer bind(Frame frame, ScalarVector out);
  }

  /** What is known of a kernel. */
  public enum Purity {
    /** It may read the row number, or its inputs' nulls. */
    NONE,
    /** It reads only the values of its inputs. */
    PURE,
    /** It is pure, and gives different results for different inputs. */
    ONE_TO_ONE
  }

  /** A kernel from the longs of each input to longs. */
  public interface Loop {
    void run(long[][] inputs, long[] out, int count);
  }

  private final Kernel kernel;
  private final Consumer<Footprint> needs;
  private final boolean isConstant;
  private final @Nullable Dictionary dictionary;

  /**
   * {@code needs} adds what the kernel takes beside its step. One with a nullable shape sets the
   * mask too.
   */
  public Call(
      Vector shape, Traits traits, List<Node> inputs, Consumer<Footprint> needs, Kernel kernel) {
    this(shape, traits, inputs, needs, kernel, Purity.NONE);
  }

  private Call(
      Vector shape,
      Traits traits,
      List<Node> inputs,
      Consumer<Footprint> needs,
      Kernel kernel,
      Purity purity) {
    super(shape, traits, inputs);
    this.needs = needs;
    this.kernel = kernel;
    isConstant =
        purity != Purity.NONE
            && inputs.stream().allMatch(input -> input instanceof Call call && call.isConstant);
    dictionary =
        purity == Purity.NONE
            ? null
            : Dictionary.ofCall(
                inputs,
                shape instanceof TextVector,
                (others, differ) ->
                    withInputs(others, new Traits(differ && purity == Purity.ONE_TO_ONE, false)));
  }

  public Call(Vector shape, Traits traits, List<Node> inputs, Kernel kernel) {
    this(shape, traits, inputs, footprint -> {}, kernel);
  }

  public Call(Vector shape, Traits traits, List<Node> inputs, Purity purity, Kernel kernel) {
    this(shape, traits, inputs, footprint -> {}, kernel, purity);
  }

  /** Keys, or other longs that are no column's values. */
  public static Node keys(Traits traits, List<Node> inputs, Loop loop) {
    return new Call(
        RowNumber.NODE.shape(),
        traits,
        inputs,
        (frame, out) -> {
          long[][] longs = inputs.stream().map(frame::longs).toArray(long[][]::new);
          return count -> loop.run(longs, ((NumberVector) out).unscaled(), count);
        });
  }

  /** The same key in every cell. */
  public static Node constant(long key) {
    return new Call(
        RowNumber.NODE.shape(),
        Traits.SORTED,
        List.of(),
        (frame, out) -> {
          Arrays.fill(((NumberVector) out).unscaled(), key);
          return null;
        });
  }

  /** The keys that a sampler draws for the numbers of another node. */
  public static Node draw(
      Node numbers,
      RandomBits bits,
      Traits traits,
      Consumer<Footprint> needs,
      Function<Frame, KeySampler> samplers) {
    return new Call(
        RowNumber.NODE.shape(),
        traits,
        List.of(numbers),
        needs,
        (frame, out) -> {
          KeySampler sampler = samplers.apply(frame);
          long[] from = frame.longs(numbers);
          return count -> sampler.sample(bits, from, ((NumberVector) out).unscaled(), count);
        });
  }

  public static Node draw(Node numbers, RandomBits bits, Traits traits, KeySampler sampler) {
    return draw(numbers, bits, traits, footprint -> {}, frame -> sampler);
  }

  public static Node permute(Node numbers, Permutation order) {
    return keys(
        numbers.traits().and(Traits.DISTINCT),
        List.of(numbers),
        (in, out, count) -> order.apply(in[0], out, count));
  }

  /** A node with no values, for a {@link Mask}. Its kernel sets {@code out.present()}. */
  public static Node nulls(List<Node> inputs, Kernel kernel) {
    return new Call(nullableIf(true, RowNumber.NODE.shape()), Traits.NONE, inputs, kernel);
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return dictionary;
  }

  boolean isConstant() {
    return isConstant;
  }

  private Node withInputs(List<Node> others, Traits traits) {
    return new Call(
        shape(),
        traits,
        others,
        (frame, out) -> kernel.bind(frame.replacing(inputs(), others), out));
  }

  @Override
  Vector compile(Frame frame) {
    ScalarVector out = frame.newVector(this);
    IntConsumer loop = kernel.bind(frame, out);
    if (loop != null) {
      frame.addStep(loop);
    }
    return out;
  }

  @Override
  void addTo(Footprint footprint) {
    super.addTo(footprint);
    needs.accept(footprint);
  }
}
