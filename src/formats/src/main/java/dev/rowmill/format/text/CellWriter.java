package dev.rowmill.format.text;

/**
 * Writes the cells of one vector as text. It may scribble on {@link Words#SLACK} bytes after a
 * cell. Terminators and prefixes are {@link Snippets}.
 *
 * <p>Each subclass has its own copy of the loop in {@link #appendFields}: the JIT inlines {@link
 * #write} only where a call site sees one class.
 */
public abstract class CellWriter {
  abstract int maxBytes();

  /** Called once for each batch, before any of its first {@code count} cells is written. */
  void prepare(int count) {}

  /** Writes a cell's value, null or not, and returns where it ends. */
  abstract int write(int index, byte[] out, int at);

  /** Appends each of the first cells and the terminator to its line, and moves that line's end. */
  abstract void appendFields(int rows, long terminator, byte[] out, int[] lineEnds);

  /** Writes consecutive cells, each behind the prefix for its position, and returns the end. */
  int writeElements(int first, int count, long[] prefixes, byte[] out, int at) {
    for (int position = 0; position < count; position++) {
      at = write(first + position, out, Snippets.write(prefixes[position], out, at));
    }
    return at;
  }

  /** Takes back the value of a null without a branch, which could not be predicted. */
  static int endField(byte present, int start, int end, long terminator, byte[] out) {
    return Snippets.write(terminator, out, start + ((end - start) & present));
  }
}
