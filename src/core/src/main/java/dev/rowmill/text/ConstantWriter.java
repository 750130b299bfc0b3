package dev.rowmill.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.batch.Vector;
import dev.rowmill.batch.Wording;
import dev.rowmill.batch.Words;
import dev.rowmill.spec.Alphabet;
import java.util.Arrays;

/** Writes the same text for every cell of a vector. */
public final class ConstantWriter extends CellWriter {
  private final String text;
  private final int length;
  private final byte[] padded;

  public ConstantWriter(Vector cells, String text) {
    super(cells);
    this.text = text;
    byte[] bytes = text.getBytes(UTF_8);
    length = bytes.length;
    padded = Arrays.copyOf(bytes, length + Words.SLACK);
  }

  String text() {
    return text;
  }

  @Override
  public int maxBytes() {
    return length;
  }

  @Override
  public Wording wording() {
    return Wording.of(Alphabet.of(text).withEmpty(length == 0));
  }

  @Override
  public int write(int index, byte[] out, int at) {
    return Words.copy(padded, 0, out, at, length, length);
  }

  @Override
  public void appendFields(int rows, long terminator, byte[] out, int[] lineEnds) {
    appendWhere((byte) 0, rows, terminator, out, lineEnds);
  }

  /** Appends the text for the cells that are present; or, if {@code flip} is -1, for the nulls. */
  void appendWhere(byte flip, int rows, long terminator, byte[] out, int[] lineEnds) {
    byte[] present = cells().present();
    for (int i = 0; i < rows; i++) {
      int end = Words.copy(padded, 0, out, lineEnds[i], length & (present[i] ^ flip), length);
      lineEnds[i] = Snippets.write(terminator, out, end);
    }
  }
}
