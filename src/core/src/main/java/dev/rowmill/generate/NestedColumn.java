package dev.rowmill.generate;

import dev.rowmill.batch.ListVector;
import dev.rowmill.batch.Vector;
import dev.rowmill.batch.VectorSource;
import dev.rowmill.random.RandomBits;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Values;

/** Lists or maps. A cell's elements are consecutive rows of another column, from a random start. */
final class NestedColumn implements VectorSource {
  private final RandomBits bits;
  private final VectorSource elements;
  private final ListVector vector;
  private final long[] elementRows;

  NestedColumn(Values.Nested shape, RandomBits bits, VectorSource elements, int capacity) {
    this.bits = bits;
    this.elements = elements;
    vector = new ListVector(shape, elements.vector(), capacity);
    elementRows = new long[elements.vector().capacity()];
  }

  @Override
  public Vector vector() {
    return vector;
  }

  @Override
  public void fill(long[] rows, int count) {
    Bounds sizes = vector.shape().size();
    byte[] present = vector.present();
    int[] offsets = vector.offsets();
    int end = 0;
    for (int i = 0; i < count; i++) {
      long draw = bits.at(rows[i]);
      int size = sizes.pick(draw) & present[i];
      // Always the greatest size: the end of a loop of random length is mispredicted.
      for (int position = 0; position < sizes.max(); position++) {
        elementRows[end + position] = draw + position;
      }
      end += size;
      offsets[i + 1] = end;
    }
    elements.fill(elementRows, end);
  }
}
