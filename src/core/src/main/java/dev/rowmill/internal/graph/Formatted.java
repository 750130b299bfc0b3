package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.spec.TimeFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Another node's dates or times, with the format in which text is to show them. */
public final class Formatted extends Node {

  private Formatted(Node times, @Nullable TimeFormat format) {
    super(((NumberVector) times.shape()).withFormat(format), times.traits(), List.of(times));
  }

  /** The node in this format, or with none. Any node can do without. */
  public static Node of(Node times, @Nullable TimeFormat format) {
    if (!(times.shape() instanceof NumberVector numbers)
        || Objects.equals(numbers.format(), format)) {
      return times;
    }
    // Nulls stay outermost, where a reader of keys expects them.
    List<Node> inputs = times.inputs();
    return times instanceof Mask
        ? Mask.of(of(inputs.get(0), format), inputs.subList(1, inputs.size()))
        : new Formatted(times, format);
  }

  @Override
  public @Nullable Dictionary dictionary() {
    Dictionary inner = inputs().get(0).dictionary();
    return inner == null
        ? null
        : new Dictionary(inner.keys(), inner.size(), of(inner.values(), scalars().format()));
  }

  @Override
  Vector compile(Frame frame) {
    return ((NumberVector) frame.vector(inputs().get(0))).withFormat(scalars().format());
  }

  @Override
  void addTo(Footprint footprint) {
    footprint.addStep(0);
  }
}
