package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.Vector;
import java.util.List;

/** In a column that is {@link AtRows#redrawn}, a node of the row itself. */
public final class Inherited extends Node {
  private final Node ofRow;

  public Inherited(Node ofRow) {
    super(ofRow.shape(), Traits.NONE, List.of(), ofRow.readsBatch());
    this.ofRow = ofRow;
  }

  @Override
  Vector compile(Frame frame) {
    return frame.ofRows().vector(ofRow);
  }

  @Override
  void addTo(Footprint footprint) {}
}
