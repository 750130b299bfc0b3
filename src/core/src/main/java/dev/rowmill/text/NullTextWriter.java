package dev.rowmill.text;

import dev.rowmill.batch.Wording;

/** Writes a text for a null, and leaves other cells to another writer. */
public final class NullTextWriter extends CellWriter {
  private final CellWriter values;
  private final ConstantWriter nulls;

  private NullTextWriter(CellWriter values, String text) {
    super(values.cells());
    this.values = values;
    nulls = new ConstantWriter(values.cells(), text);
  }

  public static CellWriter of(CellWriter values, String text) {
    return values.cells().isNullable() ? new NullTextWriter(values, text) : values;
  }

  @Override
  public int maxBytes() {
    // A null's value is written before it is taken back.
    return Math.max(values.maxBytes(), nulls.maxBytes());
  }

  @Override
  public Wording wording() {
    return values.wording().or(nulls.wording());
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

  @Override
  public void appendFields(int rows, long terminator, byte[] out, int[] lineEnds) {
    values.appendFields(rows, Snippets.EMPTY, out, lineEnds);
    nulls.appendWhere((byte) -1, rows, terminator, out, lineEnds);
  }
}
