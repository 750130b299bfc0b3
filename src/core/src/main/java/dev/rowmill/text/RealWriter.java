package dev.rowmill.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.rowmill.batch.RealVector;
import dev.rowmill.batch.Wording;
import dev.rowmill.spec.Alphabet;
import dev.rowmill.spec.Kind;
import java.math.BigDecimal;

/**
 * Writes the shortest text that reads back as the same float or double, and the same on every JDK.
 */
final class RealWriter extends CellWriter {
  private static final int MAX_BYTES = "-0.0000012345678901234567".length();
  private static final int LEAST_PLAIN_EXPONENT = -6;
  private static final int GREATEST_PLAIN_EXPONENT = 20;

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
    text = plainIfShort(text);
    for (int i = 0; i < text.length(); i++) {
      out[at + i] = (byte) text.charAt(i);
    }
    return at + text.length();
  }

  private static String plainIfShort(String text) {
    int mark = text.indexOf('E');
    if (mark < 0) {
      return text;
    }
    int exponent = Integer.parseInt(text, mark + 1, text.length(), 10);
    if (exponent < LEAST_PLAIN_EXPONENT || exponent > GREATEST_PLAIN_EXPONENT) {
      return text;
    }
    BigDecimal value = new BigDecimal(text).stripTrailingZeros();
    return value.setScale(Math.max(1, value.scale())).toPlainString();
  }
}
