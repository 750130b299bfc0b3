package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.VectorSource;
import java.util.List;

/** A dictionary's keys in place of their values, as a {@link DictionaryVector}. */
public final class KeyCells extends Node {
  private final Dictionary source;

  public KeyCells(Dictionary source) {
    super(source.values().shape(), Traits.NONE, List.of(source.keys()));
    this.source = source;
  }

  @Override
  Vector compile(Frame frame) {
    Program program = new Program(frame.sources(), frame.capacity());
    ScalarVector vector = program.frame().scalars(source.values());
    VectorSource values =
        new VectorSource() {
          @Override
          public ScalarVector vector() {
            return vector;
          }

          @Override
          public void fill(long[] keys, int count) {
            program.run(keys, count);
          }
        };
    return new DictionaryVector(
        frame.longs(source.keys()), source.size(), values, source.values().traits().isDistinct());
  }
}
