package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.TextProfile;

/** Writes a text for a null, and leaves other cells to another writer. */
public final class NullTextWriter extends CellWriter {
  private final CellWriter values;
  private final ConstantWriter nulls;
  private final int[] starts;

  private NullTextWriter(CellWriter values, String text) {
    super(values.cells());
    this.values = values;
    nulls = new ConstantWriter(values.cells(), text);
    starts = new int[values.cells().capacity()];
  }

  public static CellWriter of(CellWriter values, String text) {
    return values.cells().isNullable() ? new NullTextWriter(values, text) : values;
  }

  @Override
  public int maxBytes() {
    return Math.max(values.maxBytes(), nulls.maxBytes());
  }

  @Override
  public TextProfile profile() {
    return values.profile().or(nulls.profile());
  }

  @Override
  public void prepare(int count) {
    values.prepare(count);
  }

  @Override
  public int write(int index, byte[] out, int at) {
    return cells().present()[index] == 0
        ? nulls.write(index, out, at)
        : values.write(index, out, at);
  }

  /** A null's value is written too and then taken back, since a branch could not be predicted. */
  @Override
  public void append(int count, byte[] out, int[] ends) {
    byte[] present = cells().present();
    System.arraycopy(ends, 0, starts, 0, count);
    values.append(count, out, ends);
    for (int i = 0; i < count; i++) {
      ends[i] = starts[i] + ((ends[i] - starts[i]) & present[i]);
    }
    nulls.appendWhereAbsent(present, count, out, ends);
  }
}
