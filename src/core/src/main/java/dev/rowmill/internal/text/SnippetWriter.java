package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.Vector;

/**
 * A writer whose cells are each a few {@link Snippets}. {@link #prepare} makes them an array at a
 * time, in loops that touch no bytes, and so need almost no bounds checks.
 */
public abstract class SnippetWriter extends CellWriter {
  /** The snippets in the order of the text, each with an element for every cell. */
  protected final long[][] snippets;

  protected SnippetWriter(Vector cells, int snippetsPerCell) {
    super(cells);
    snippets = new long[snippetsPerCell][cells.capacity()];
  }

  /** Sets the snippets of the first cells. */
  @Override
  public abstract void prepare(int count);

  /** The snippets before this one are not part of the batch at hand. */
  int firstInUse() {
    return 0;
  }

  @Override
  public final int write(int index, byte[] out, int at) {
    for (int next = firstInUse(); next < snippets.length; next++) {
      at = Snippets.write(snippets[next][index], out, at);
    }
    return at;
  }

  @Override
  public final void append(int count, byte[] out, int[] ends) {
    prepare(count);
    int next = firstInUse();
    for (; next + 1 < snippets.length; next += 2) {
      appendTwo(snippets[next], snippets[next + 1], count, out, ends);
    }
    if (next < snippets.length) {
      appendOne(snippets[next], count, out, ends);
    }
  }

  private static void appendOne(long[] snippets, int count, byte[] out, int[] ends) {
    for (int i = 0; i < count; i++) {
      ends[i] = Snippets.write(snippets[i], out, ends[i]);
    }
  }

  private static void appendTwo(long[] first, long[] second, int count, byte[] out, int[] ends) {
    for (int i = 0; i < count; i++) {
      ends[i] = Snippets.write(second[i], out, Snippets.write(first[i], out, ends[i]));
    }
  }
}
