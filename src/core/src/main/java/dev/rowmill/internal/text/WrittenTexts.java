package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.spec.ScalarType;
import java.util.function.Consumer;

/** Strings that a writer makes of other vectors. Null cells hold what the writer has for them. */
public final class WrittenTexts {
  private final CellWriter writer;
  private final TextVector vector;

  /** The vector has the writer's {@link #shapeOf shape}. */
  public WrittenTexts(CellWriter writer, TextVector vector) {
    this.writer = writer;
    this.vector = vector;
  }

  public WrittenTexts(CellWriter writer) {
    this(writer, shapeOf(writer).withCapacity(writer.cells().capacity()));
  }

  public TextVector vector() {
    return vector;
  }

  public static TextVector shapeOf(CellWriter writer) {
    return new TextVector(ScalarType.STRING, writer.maxBytes(), Words.SLACK, writer.profile(), 0);
  }

  public void fill(int count) {
    fill(vector, count, ends -> writer.append(count, vector.bytes(), ends));
  }

  /** Sets the first texts to what is appended at the ends that it is given. */
  public static void fill(TextVector vector, int count, Consumer<int[]> appender) {
    int[] ends = vector.lengths();
    for (int i = 0; i < count; i++) {
      ends[i] = vector.start(i);
    }
    appender.accept(ends);
    for (int i = 0; i < count; i++) {
      ends[i] -= vector.start(i);
    }
  }
}
