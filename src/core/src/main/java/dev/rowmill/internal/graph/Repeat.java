package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import java.util.List;

/** For each element of a collection, a scalar of the row that the collection is in. */
public final class Repeat extends Node {
  private final Node outer;

  public Repeat(Node outer) {
    super(outer.shape(), Traits.NONE, List.of(), outer.readsBatch());
    this.outer = outer;
  }

  @Override
  Vector compile(Frame frame) {
    ScalarVector cells = frame.enclosing().scalars(outer);
    ScalarVector out = frame.newVector(this);
    int[] offsets = frame.offsets();
    frame
        .enclosing()
        .addStep(count -> {
          for (int cell = 0; cell < count; cell++) {
            for (int i = offsets[cell]; i < offsets[cell + 1]; i++) {
              out.copy(i, cells, cell);
              out.present()[i] = cells.present()[cell];
            }
          }
        });
    return out;
  }
}
