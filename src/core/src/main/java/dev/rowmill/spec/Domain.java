package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.PatternSlots;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.internal.regex.Language;
import dev.rowmill.internal.time.Months;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;

/** The values that exist: one for each key from 0 to {@link #cardinality} - 1. */
public sealed interface Domain extends Serializable {
  /** The cardinality of a domain that would hold more, or whose size nobody stated. */
  long WIDE = 1L << 62;

  ScalarType type();

  long cardinality();

  /** The most bytes that one value can take, before encoding. */
  default int maxBytes() {
    return type().precision() > ScalarType.LONG_DIGITS || type().kind() == Kind.UUID
        ? 2 * Long.BYTES
        : Long.BYTES;
  }

  /** Whether different keys are known to give different values. */
  default boolean hasNoRepeats() {
    return true;
  }

  /** Numbers, dates, timestamps or booleans that never decrease from key to key. */
  sealed interface Ordered extends Domain {
    BigDecimal min();

    BigDecimal max();

    BigDecimal step();
  }

  /**
   * Numbers, dates, timestamps or booleans in rising order: {@code cardinality} of the points that
   * lie a step apart from {@code min} to {@code max}, evenly spread and with both ends. See {@link
   * ScalarType} for the units.
   */
  record Range(ScalarType type, BigDecimal min, BigDecimal max, BigDecimal step, long cardinality)
      implements Ordered {
    public Range {
      checkBounds(type, min, max);
      if (step.signum() <= 0
          || (type.kind().isReal()
              ? step.compareTo(Literals.ulp(type, min, max)) <= 0
              : step.stripTrailingZeros().scale() > type.heldScale())) {
        throw new BadRequestException(
            "the step must be above 0 and no finer than the type " + type + " can hold here");
      }
      BigInteger steps = max.subtract(min).divideToIntegralValue(step).toBigInteger();
      max = min.add(step.multiply(new BigDecimal(steps)));
      checkCardinality(
          cardinality,
          steps.add(BigInteger.ONE).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue(),
          "this range");
    }

    /** Consecutive ints or longs, from {@code min} upward. */
    public static Range integers(ScalarType type, long min, long cardinality) {
      BigDecimal first = Literals.check(type, BigDecimal.valueOf(min), "the minimum");
      long room = type.greatest().longValue() - min + 1;
      checkCardinality(cardinality, room > 0 ? room : Long.MAX_VALUE, type + "s");
      return new Range(
          type, first, BigDecimal.valueOf(min + (cardinality - 1)), BigDecimal.ONE, cardinality);
    }

    /** Every point, or {@link #WIDE} of them if there are more than a long can count. */
    public static Range of(ScalarType type, BigDecimal min, BigDecimal max, BigDecimal step) {
      BigInteger points = new Range(type, min, max, step, 1).steps().add(BigInteger.ONE);
      return new Range(
          type, min, max, step, points.bitLength() < Long.SIZE ? points.longValue() : WIDE);
    }

    /** How many steps lead from the minimum to the maximum. */
    public BigInteger steps() {
      return max.subtract(min).divideToIntegralValue(step).toBigInteger();
    }

    /** Whether it leaves out points only because there are more than a long can count. */
    public boolean isThinned() {
      return cardinality == WIDE && steps().add(BigInteger.ONE).bitLength() >= Long.SIZE;
    }
  }

  /**
   * Dates or times that lie whole months apart: {@code cardinality} of those from {@code min} to
   * {@code max}, evenly spread. Each counts from {@code min}, so the 31st comes back after a
   * shorter month.
   */
  record Monthly(ScalarType type, BigDecimal min, BigDecimal max, int months, long cardinality)
      implements Ordered {
    public Monthly {
      if (!type.kind().hasDate()) {
        throw new BadRequestException("a step of months needs a date, but the type is " + type);
      }
      Checks.range("the months of a step", months, 1, Times.MOST_MONTHS);
      checkBounds(type, min, max);
      long steps = stepsBetween(type, min, max, months);
      max =
          BigDecimal.valueOf(
              Months.add(type.kind(), Literals.held(type, min), steps * months), type.heldScale());
      checkCardinality(cardinality, steps + 1, "this range");
    }

    /** Every point. */
    public static Monthly of(ScalarType type, BigDecimal min, BigDecimal max, int months) {
      return new Monthly(
          type, min, max, months, new Monthly(type, min, max, months, 1).steps() + 1);
    }

    /** How many steps lead from the minimum to the maximum. */
    public long steps() {
      return stepsBetween(type, min, max, months);
    }

    /** The mean distance of two points. */
    @Override
    public BigDecimal step() {
      return Months.MEAN_SECONDS
          .multiply(BigDecimal.valueOf(months))
          .divide(BigDecimal.valueOf(type.kind() == Kind.DATE ? ScalarType.SECONDS_PER_DAY : 1));
    }

    private static long stepsBetween(ScalarType type, BigDecimal min, BigDecimal max, int months) {
      return Months.between(type.kind(), Literals.held(type, min), Literals.held(type, max))
          / months;
    }
  }

  /**
   * Numbers that lie closer together the nearer they are to 0, for a curve that spans more orders
   * of magnitude than a {@link Range} can. Each positive double between the bounds is a key.
   *
   * @param step between the exact numbers, from {@code min}, to which those are rounded; 0 for
   *     floats and doubles
   */
  record Logarithmic(ScalarType type, BigDecimal min, BigDecimal max, BigDecimal step)
      implements Ordered {
    public Logarithmic {
      if (!type.kind().isNumber()
          || min.signum() < 0
          || min.compareTo(max) >= 0
          || step.signum() != (type.kind().isReal() ? 0 : 1)) {
        throw new BadRequestException(
            "a logarithmic domain needs numbers from 0 upward, and a step unless they are floats or doubles");
      }
      Literals.check(type, min, "the minimum");
      Literals.check(type, max, "the maximum");
    }

    /** The key of a number within the bounds. */
    public long keyOf(double value) {
      return Double.doubleToLongBits(value) - Double.doubleToLongBits(min.doubleValue());
    }

    @Override
    public long cardinality() {
      return keyOf(max.doubleValue()) + 1;
    }

    @Override
    public boolean hasNoRepeats() {
      return type.kind() == Kind.DOUBLE;
    }
  }

  /**
   * Floats or doubles scattered from -2^31 to 2^31. They lie on a decimal grid that is no finer
   * than the type, so that each has a short exact text and none rounds to another.
   */
  record Reals(ScalarType type, long cardinality) implements Domain {
    public Reals {
      if (!type.kind().isReal()) {
        throw new BadRequestException("the type must be float or double, but is " + type);
      }
      checkCardinality(cardinality, room(type), type + "s");
    }

    /** The greatest cardinality for floats or doubles. */
    public static long room(ScalarType type) {
      return type.kind() == Kind.FLOAT ? (1L << 32) / 128 : (1L << 32) * 1_000_000;
    }
  }

  /** Strings of ASCII letters, or of any bytes, that look random. */
  record Strings(ScalarType type, Bounds length, long cardinality) implements Domain {
    public static final int LETTER_COUNT = 52;

    public Strings {
      checkLength(type, length);
      checkCardinality(
          cardinality,
          room(type, length),
          "strings of "
              + length.min()
              + " to "
              + length.max()
              + (type.kind() == Kind.STRING ? " letters" : " bytes"));
    }

    public static Strings letters(Bounds length, long cardinality) {
      return new Strings(ScalarType.STRING, length, cardinality);
    }

    /** How many strings have one of these lengths, or {@code Long.MAX_VALUE} if that is fewer. */
    public static long room(ScalarType type, Bounds length) {
      int base = type.kind() == Kind.STRING ? LETTER_COUNT : 256;
      BigInteger room = BigInteger.ZERO;
      for (int places = length.min();
          places <= length.max() && room.bitLength() < Long.SIZE;
          places++) {
        room = room.add(BigInteger.valueOf(base).pow(Math.min(places, 16)));
      }
      return room.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    }

    static void checkLength(ScalarType type, Bounds length) {
      if (!type.kind().hasLength()) {
        throw new BadRequestException("the type must be string or bytes, but is " + type);
      }
      Checks.range("the greatest length", length.max(), 1, Bounds.LIMIT);
    }

    @Override
    public int maxBytes() {
      return length.max();
    }
  }

  /**
   * Texts in rising order in which each {@code #} is a digit and each {@code ?} a capital letter. A
   * backslash takes the next character as it is.
   */
  record Patterned(String pattern, long cardinality) implements Domain {

    public Patterned {
      checkCardinality(cardinality, PatternSlots.room(pattern), "this pattern");
    }

    @Override
    public ScalarType type() {
      return ScalarType.STRING;
    }

    @Override
    public int maxBytes() {
      return PatternSlots.slots(pattern).length;
    }
  }

  /**
   * Strings that a regular expression matches. Its {@code *} and {@code +} repeat up to 8 times.
   */
  record Matching(String regex, long cardinality) implements Domain {
    public Matching {
      checkCardinality(cardinality, Language.of(regex).room(), "this regular expression");
    }

    /** All of them, or as many as keys can tell apart. */
    public static Matching of(String regex) {
      return new Matching(regex, Language.of(regex).room());
    }

    @Override
    public ScalarType type() {
      return ScalarType.STRING;
    }

    @Override
    public int maxBytes() {
      return Language.of(regex).maxBytes();
    }
  }

  /** UUIDs of version 4. */
  record Uuids(long cardinality) implements Domain {
    public Uuids {
      checkCardinality(cardinality, WIDE, "uuids");
    }

    @Override
    public ScalarType type() {
      return ScalarType.UUID;
    }
  }

  /** The given values, each spelled as in a spec file. */
  record Listed(ScalarType type, List<String> values) implements Domain {
    public Listed {
      values = List.copyOf(values);
      Checks.range("the number of values", values.size(), 1, Integer.MAX_VALUE);
      values.forEach(value -> Literals.bytes(type, value));
    }

    @Override
    public long cardinality() {
      return values.size();
    }

    @Override
    public int maxBytes() {
      return values.stream()
          .mapToInt(value -> Literals.bytes(type, value).length)
          .max()
          .orElseThrow();
    }

    @Override
    public boolean hasNoRepeats() {
      return values.stream()
              .map(value -> ByteBuffer.wrap(Literals.bytes(type, value)))
              .distinct()
              .count()
          == values.size();
    }
  }

  /**
   * What a method of Datafaker, such as {@code name.fullName} or {@code finance.iban('IT')},
   * returns when seeded by the key.
   */
  record Faked(String method, String locale, long cardinality) implements Domain {
    public static final int MAX_BYTES = 4096;

    public Faked {
      checkCardinality(cardinality, WIDE, "faker text");
    }

    @Override
    public ScalarType type() {
      return ScalarType.STRING;
    }

    @Override
    public int maxBytes() {
      return MAX_BYTES;
    }

    @Override
    public boolean hasNoRepeats() {
      return false;
    }
  }

  /**
   * One of another domain's texts, a blank, and the key plus one, which makes each different. A
   * faker's e-mail address gets a dot and that number before its {@code @}.
   */
  record Numbered(Domain texts, long cardinality) implements Domain {
    public Numbered {
      checkCardinality(cardinality, WIDE, "numbered text");
    }

    @Override
    public ScalarType type() {
      return ScalarType.STRING;
    }

    @Override
    public int maxBytes() {
      return texts.maxBytes() + 20;
    }
  }

  private static void checkBounds(ScalarType type, BigDecimal min, BigDecimal max) {
    Literals.check(type, min, "the minimum");
    Literals.check(type, max, "the maximum");
    if (min.compareTo(max) > 0) {
      throw new BadRequestException(
          "the minimum "
              + Literals.show(type, min)
              + " is above the maximum "
              + Literals.show(type, max));
    }
  }

  private static void checkCardinality(long cardinality, long room, String values) {
    Checks.range("the cardinality of " + values, cardinality, 1, room);
  }
}
