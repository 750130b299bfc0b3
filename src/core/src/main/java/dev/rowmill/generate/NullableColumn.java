package dev.rowmill.generate;

import dev.rowmill.batch.Vector;
import dev.rowmill.batch.VectorSource;
import dev.rowmill.random.RandomBits;

/** Makes cells of another column null, by a draw of their own. */
final class NullableColumn implements VectorSource {
  private final VectorSource values;
  private final RandomBits bits;
  private final long nullBelow;

  NullableColumn(VectorSource values, double nullRate, RandomBits bits) {
    this.values = values;
    this.bits = bits;
    nullBelow = (long) (nullRate * 0x1p62);
  }

  @Override
  public Vector vector() {
    return values.vector();
  }

  @Override
  public void fill(long[] rows, int count) {
    // Nulls come first, so that a null collection need not make its elements.
    byte[] present = values.vector().present();
    for (int i = 0; i < count; i++) {
      present[i] = (byte) ~(((bits.at(rows[i]) >>> 2) - nullBelow) >> 63);
    }
    values.fill(rows, count);
  }
}
