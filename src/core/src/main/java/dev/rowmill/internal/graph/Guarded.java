package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import java.util.List;

/** A scalar node that is made only where a mask is present, so that it cannot fail elsewhere. */
public final class Guarded extends Node {
  private final Node values;
  private final Footprint ofValues;

  private Guarded(Node values, Footprint ofValues, Node mask) {
    super(values.shape(), Traits.NONE, List.of(mask), values.readsBatch());
    this.values = values;
    this.ofValues = ofValues;
  }

  /**
   * The values where all masks are present, and any valid ones elsewhere. They must be those of a
   * table's rows.
   */
  public static Node of(Node values, List<Node> masks) {
    Node mask = Mask.of(RowNumber.NODE, masks);
    Footprint footprint = new Footprint(List.of(values));
    return mask.isNullable() && footprint.mayFail() ? new Guarded(values, footprint, mask) : values;
  }

  @Override
  Vector compile(Frame frame) {
    Program program = new Program(frame.sources(), frame.capacity());
    ScalarVector made = program.frame().scalars(values);
    ScalarVector out = frame.newVector(this);
    byte[] present = frame.masks(inputs())[0];
    long[] numbers = frame.numbers().unscaled();
    long[] rows = new long[frame.capacity()];
    int[] cells = new int[frame.capacity()];
    long[] batches = values.readsBatch() ? frame.batches().unscaled() : null;
    long[] keptBatches = program.frame().batches().unscaled();
    frame.addStep(count -> {
      int size = 0;
      for (int i = 0; i < count; i++) {
        rows[size] = numbers[i];
        cells[size] = i;
        size -= present[i];
      }
      for (int i = 0; batches != null && i < size; i++) {
        keptBatches[i] = batches[cells[i]];
      }
      program.run(rows, size);
      for (int i = 0; i < size; i++) {
        out.copy(cells[i], made, i);
        out.present()[cells[i]] = made.present()[i];
      }
    });
    return out;
  }

  @Override
  void requestKeys(Frame frame) {
    frame.requestKeys(values);
  }

  @Override
  void addTo(Footprint footprint) {
    footprint.add(ofValues, 1);
  }
}
