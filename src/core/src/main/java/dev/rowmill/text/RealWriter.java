package dev.rowmill.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.rowmill.batch.RealVector;
import dev.rowmill.batch.Wording;
import dev.rowmill.spec.Alphabet;
import dev.rowmill.spec.Kind;

/**
 * Writes the shortest text that reads back as the same float or double, and the same on every JDK.
 */
final class RealWriter extends CellWriter {
  private static final int MAX_BYTES = "-2.2250738585072014E-308".length();

  private final double[] values;
  private final boolean isFloat;

  RealWriter(RealVector vector) {
    super(vector);
    values = vector.values();
    isFloat = vector.type().kind() == Kind.FLOAT;
  }

  @Override
  public int maxBytes() {
    return MAX_BYTES;
  }

  @Override
  public Wording wording() {
    return Wording.of(Alphabet.DIGITS.and("-.E"));
  }

  @Override
  public int write(int index, byte[] out, int at) {
    String text =
        isFloat
            ? NumberOutput.toString((float) values[index], true)
            : NumberOutput.toString(values[index], true);
    for (int i = 0; i < text.length(); i++) {
      out[at + i] = (byte) text.charAt(i);
    }
    return at + text.length();
  }
}
