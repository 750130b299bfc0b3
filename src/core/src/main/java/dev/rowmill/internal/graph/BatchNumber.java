package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.Vector;
import java.util.List;

/** The batch of changes as of which each cell of a frame is evaluated; see {@link AtRows#asOf}. */
public final class BatchNumber extends Node {
  public static final BatchNumber NODE = new BatchNumber();

  private BatchNumber() {
    super(RowNumber.NODE.shape(), Traits.NONE, List.of(), true);
  }

  @Override
  Vector compile(Frame frame) {
    return frame.batches();
  }

  @Override
  void addTo(Footprint footprint) {}
}
