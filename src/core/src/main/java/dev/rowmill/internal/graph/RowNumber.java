package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.spec.ScalarType;
import java.util.List;

/**
 * The number at which a frame is evaluated: a table's row, a key, or an element's random number.
 */
public final class RowNumber extends Node {
  public static final RowNumber NODE = new RowNumber();

  private RowNumber() {
    super(new NumberVector(ScalarType.LONG, 0, 0, Long.MAX_VALUE, 0), Traits.RISING, List.of());
  }

  @Override
  Vector compile(Frame frame) {
    return frame.numbers();
  }

  @Override
  void addTo(Footprint footprint) {}
}
