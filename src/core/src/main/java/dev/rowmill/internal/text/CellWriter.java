package dev.rowmill.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.time.TimePattern;
import dev.rowmill.internal.time.Zone;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.TimeFormat;
import java.util.Objects;

/**
 * Writes the cells of one vector as text, null or not: {@link NullTextWriter} sees to nulls. It may
 * scribble on {@link Words#SLACK} bytes after the longest possible cell.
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
      return kind == Kind.BYTES ? new HexWriter(text) : verbatim(text);
    }
    if (vector instanceof RealVector reals) {
      return new RealWriter(reals);
    }
    if (vector instanceof WideVector wide) {
      return kind == Kind.UUID ? new UuidWriter(wide) : new NumberWriter(wide);
    }
    NumberVector numbers = (NumberVector) vector;
    return kind == Kind.TIME
        ? byPattern(numbers, TimePattern.iso(vector.type()))
        : kind.isTime()
            ? new TimeWriter(numbers)
            : kind == Kind.BOOLEAN ? new BooleanWriter(numbers) : new NumberWriter(numbers);
  }

  /** As {@link #plain}, but a date or time in its column's format, if that has one. */
  public static CellWriter formatted(ScalarVector vector) {
    TimeFormat format = vector.format();
    if (format == null) {
      return plain(vector);
    }
    if (format.isNumber()) {
      return new EpochWriter((NumberVector) vector, TimeFormat.EPOCH_MS.equals(format.pattern()));
    }
    String zone = format.zone();
    return new PatternWriter(
        (NumberVector) vector,
        Objects.requireNonNullElse(format.pattern(), TimePattern.iso(vector.type())),
        zone == null ? Zone.UTC : Zone.of(zone));
  }

  /** Writes dates or times by a pattern of strftime, in UTC. */
  public static CellWriter byPattern(NumberVector times, String pattern) {
    return new PatternWriter(times, pattern, Zone.UTC);
  }

  /** Copies each cell's bytes. */
  public static CellWriter verbatim(TextVector vector) {
    return new TextWriter(vector);
  }

  public final Vector cells() {
    return cells;
  }

  public abstract int maxBytes();

  public abstract TextProfile profile();

  /**
   * Called once for each batch, before {@link #write} is for any of its first {@code count} cells.
   */
  public void prepare(int count) {}

  /** Writes a cell, and returns where it ends. */
  public abstract int write(int index, byte[] out, int at);

  /**
   * Prepares the first cells, writes each at an end of its own, and moves that end. The busiest
   * writers do this in loops of a few instructions, which the JIT compiles far better than long
   * ones.
   */
  public void append(int count, byte[] out, int[] ends) {
    prepare(count);
    for (int i = 0; i < count; i++) {
      ends[i] = write(i, out, ends[i]);
    }
  }

  /** The text of a batch's first cell. */
  public final String firstText() {
    byte[] out = new byte[maxBytes() + Words.SLACK];
    prepare(1);
    return new String(out, 0, write(0, out, 0), UTF_8);
  }

  /** Writes consecutive cells, each behind the snippet for its position, and returns the end. */
  int writeElements(int first, int count, long[] prefixes, byte[] out, int at) {
    for (int position = 0; position < count; position++) {
      at = write(first + position, out, Snippets.write(prefixes[position], out, at));
    }
    return at;
  }
}
