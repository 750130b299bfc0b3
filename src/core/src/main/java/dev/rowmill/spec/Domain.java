package dev.rowmill.spec;

import java.io.Serializable;
import java.util.Locale;

/** Exactly {@link #cardinality} distinct values, one for each key from 0. */
public sealed interface Domain extends Serializable {
  ScalarType type();

  long cardinality();

  /** The most bytes that one value can take, before encoding. */
  default int maxBytes() {
    return Long.BYTES;
  }

  /** Consecutive ints or longs, from {@code min} upward. */
  record Integers(ScalarType type, long min, long cardinality) implements Domain {
    public Integers {
      checkType(type, ScalarType.INT, ScalarType.LONG);
      long greatest = type == ScalarType.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
      BadRequestException.checkRange("the minimum", min, -greatest - 1, greatest);
      long room = greatest - min + 1;
      checkCardinality(cardinality, room > 0 ? room : Long.MAX_VALUE, plural(type));
    }
  }

  /**
   * Floats or doubles scattered from -2^31 to 2^31. They lie on a decimal grid that is no finer
   * than the type, so that each has a short exact text and none rounds to another.
   */
  record Reals(ScalarType type, long cardinality) implements Domain {
    public Reals {
      checkType(type, ScalarType.FLOAT, ScalarType.DOUBLE);
      checkCardinality(cardinality, gridPoints(type), plural(type));
    }

    /** The digits after the decimal point. */
    public int scale() {
      return type == ScalarType.FLOAT ? 1 : 6;
    }

    /** The distance between points of the grid, in units of the last digit. */
    public long unscaledStep() {
      return type == ScalarType.FLOAT ? 1280 : 1;
    }

    public long gridPoints() {
      return gridPoints(type);
    }

    private static long gridPoints(ScalarType type) {
      return type == ScalarType.FLOAT ? (1L << 32) / 128 : (1L << 32) * 1_000_000;
    }
  }

  /** Strings of ASCII letters that look random. */
  record Letters(Bounds length, long cardinality) implements Domain {
    public static final int ALPHABET_SIZE = 52;

    public Letters {
      BadRequestException.checkRange("the least length", length.min(), 1, length.max());
      long room = 0;
      for (int letters = length.min();
          letters <= length.max() && room < Long.MAX_VALUE;
          letters++) {
        room += Math.min(stringsOfLength(letters), Long.MAX_VALUE - room);
      }
      checkCardinality(
          cardinality, room, "strings of " + length.min() + " to " + length.max() + " letters");
    }

    /** How many strings have this many letters, or {@code Long.MAX_VALUE} if that is fewer. */
    public static long stringsOfLength(int letters) {
      long count = 1;
      for (int i = 0; i < letters; i++) {
        if (count > Long.MAX_VALUE / ALPHABET_SIZE) {
          return Long.MAX_VALUE;
        }
        count *= ALPHABET_SIZE;
      }
      return count;
    }

    @Override
    public ScalarType type() {
      return ScalarType.STRING;
    }

    @Override
    public int maxBytes() {
      return length.max();
    }
  }

  private static void checkType(ScalarType type, ScalarType one, ScalarType other) {
    if (type != one && type != other) {
      throw new BadRequestException(
          "the type must be " + one + " or " + other + ", but is " + type);
    }
  }

  private static void checkCardinality(long cardinality, long room, String values) {
    BadRequestException.checkRange("the cardinality of " + values, cardinality, 1, room);
  }

  private static String plural(ScalarType type) {
    return type.name().toLowerCase(Locale.ROOT) + "s";
  }
}
