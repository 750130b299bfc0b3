package dev.rowmill.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.batch.NumberVector;
import dev.rowmill.batch.RealVector;
import dev.rowmill.batch.ScalarVector;
import dev.rowmill.batch.TextVector;
import dev.rowmill.batch.Vector;
import dev.rowmill.batch.WideVector;
import dev.rowmill.batch.Wording;
import dev.rowmill.batch.Words;
import dev.rowmill.spec.Kind;

/**
 * Writes the cells of one vector as text. It may scribble on {@link Words#SLACK} bytes after a
 * cell. Terminators and prefixes are {@link Snippets}.
 *
 * <p>The busiest subclasses have their own copy of the loop in {@link #appendFields}: the JIT
 * inlines {@link #write} only where a call site sees one class.
 */
public abstract class CellWriter {
  private final Vector cells;

  protected CellWriter(Vector cells) {
    this.cells = cells;
  }

  /**
   * Writes values as they are: ISO 8601 for times, hexadecimal for bytes, and no exponent unless a
   * float or double needs one.
   */
  public static CellWriter plain(ScalarVector vector) {
    Kind kind = vector.type().kind();
    if (vector instanceof TextVector text) {
      return kind == Kind.BYTES ? new HexWriter(text) : new TextWriter(text);
    }
    if (vector instanceof RealVector reals) {
      return new RealWriter(reals);
    }
    if (vector instanceof WideVector wide) {
      return kind == Kind.UUID ? new UuidWriter(wide) : new LongDecimalWriter(wide);
    }
    NumberVector numbers = (NumberVector) vector;
    if (kind.isTime()) {
      return new TimeWriter(numbers);
    }
    if (isTabulated(numbers)) {
      return new SnippetWriter(numbers);
    }
    return numbers.scale() < Long.BYTES
        ? new NumberWriter(numbers)
        : new LongDecimalWriter(numbers);
  }

  /** Whether the plain text of each value is at hand already. */
  public static boolean isTabulated(ScalarVector vector) {
    return vector instanceof NumberVector numbers
        && !vector.type().kind().isTime()
        && numbers.scale() == 0
        && numbers.min() >= 0
        && numbers.max() <= SnippetWriter.MAX_INTEGER;
  }

  /** The vector whose nulls this writer heeds. */
  public final Vector cells() {
    return cells;
  }

  public abstract int maxBytes();

  public abstract Wording wording();

  /** Called once for each batch, before any of its first {@code count} cells is written. */
  public void prepare(int count) {}

  /** Writes a cell's value, null or not, and returns where it ends. */
  public abstract int write(int index, byte[] out, int at);

  /** The text of a batch's first cell. */
  public final String firstText() {
    byte[] out = new byte[maxBytes() + Words.SLACK];
    prepare(1);
    return new String(out, 0, write(0, out, 0), UTF_8);
  }

  /**
   * Appends each of the first cells, or nothing for a null, and the terminator to its line, and
   * moves that line's end.
   */
  public void appendFields(int rows, long terminator, byte[] out, int[] lineEnds) {
    byte[] present = cells.present();
    for (int i = 0; i < rows; i++) {
      lineEnds[i] = endField(present[i], lineEnds[i], write(i, out, lineEnds[i]), terminator, out);
    }
  }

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
