package dev.rowmill.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The plain text of each type, against the JDK's. */
class PlainTextTest {
  @Test
  void everyDayOfEveryYearIsItsIsoDate() {
    int count = 3_652_059;
    NumberVector days = new NumberVector(ScalarType.DATE, 0, -719_162, 2_932_896, count);
    Arrays.setAll(days.unscaled(), i -> i - 719_162);
    assertTexts(days, i -> LocalDate.ofEpochDay(i - 719_162).toString());
  }

  @ParameterizedTest
  @CsvSource({"0,''", "3,.SSS", "6,.SSSSSS"})
  void everySecondOfADayIsItsIsoTimestamp(int digits, String fraction) {
    Random random = new Random(digits);
    NumberVector times =
        new NumberVector(ScalarType.timestamp(digits), 6, Long.MIN_VALUE, Long.MAX_VALUE, 86_400);
    Arrays.setAll(
        times.unscaled(),
        i ->
            (random.nextLong(-719_162, 2_932_897) * 86_400 + i) * 1_000_000
                + random.nextInt(1_000_000));
    DateTimeFormatter iso =
        DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss" + fraction + "'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    assertTexts(times, i -> iso.format(Instant.EPOCH.plus(times.unscaled()[i], ChronoUnit.MICROS)));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 18, 37, 38})
  void wideDecimalsAreThoseOfBigDecimal(int scale) {
    Random random = new Random(scale);
    List<BigInteger> values =
        IntStream.range(0, 5000)
            .mapToObj(i ->
                (i % 3 == 0 ? BigInteger.ONE.shiftLeft(i % 126) : new BigInteger(i % 126, random))
                    .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1)))
            .toList();
    WideVector vector = new WideVector(ScalarType.decimal(38, scale), values.size());
    Arrays.setAll(vector.high(), i -> values.get(i).shiftRight(64).longValue());
    Arrays.setAll(vector.low(), i -> values.get(i).longValue());
    assertTexts(vector, i -> new BigDecimal(values.get(i), scale).toPlainString());
  }

  /** Jackson's writer is another implementation of the shortest digits. */
  @ParameterizedTest
  @EnumSource(names = {"FLOAT", "DOUBLE"})
  void realsAreTheShortestDigitsThatReadBack(Kind kind) {
    boolean isFloat = kind == Kind.FLOAT;
    Random random = new Random(1);
    DoubleStream anyBits =
        DoubleStream.generate(() ->
            isFloat
                ? Float.intBitsToFloat(random.nextInt())
                : Double.longBitsToDouble(random.nextLong()));
    DoubleStream fewDigits =
        DoubleStream.generate(
            () -> Double.parseDouble(random.nextInt(-999, 1000) + "e" + random.nextInt(-12, 26)));
    DoubleStream nearPowersOfTwo =
        IntStream.range(-1022, 1024)
            .mapToDouble(power -> Math.scalb(1.0, power))
            .flatMap(power ->
                DoubleStream.of(
                    power, isFloat ? Math.nextDown((float) power) : Math.nextDown(power)));
    double[] values =
        Stream.of(anyBits.limit(200_000), fewDigits.limit(50_000), nearPowersOfTwo)
            .flatMapToDouble(some -> some)
            .map(value -> isFloat ? (float) value : value)
            .filter(value ->
                Double.isFinite(value)
                    && Math.abs(value) >= (isFloat ? Float.MIN_NORMAL : Double.MIN_NORMAL))
            .toArray();
    RealVector vector = new RealVector(ScalarType.of(kind), values.length);
    System.arraycopy(values, 0, vector.values(), 0, values.length);

    assertTexts(
        vector,
        i -> {
          String shortest =
              isFloat
                  ? NumberOutput.toString((float) values[i], true)
                  : NumberOutput.toString(values[i], true);
          BigDecimal decimal = new BigDecimal(shortest).stripTrailingZeros();
          int exponent = decimal.precision() - decimal.scale() - 1;
          return exponent < -6 || exponent > 20
              ? shortest
              : decimal.setScale(Math.max(1, decimal.scale())).toPlainString();
        });
  }

  @Test
  void zerosAndTheLeastDoublesAreWrittenToo() {
    List<String> texts =
        List.of(
            "0.0",
            "-0.0",
            "5.0E-324",
            "-1.0E-323",
            "5.0E-323",
            "2.225073858507201E-308",
            "1.7976931348623157E308");
    RealVector vector = new RealVector(ScalarType.DOUBLE, texts.size());
    Arrays.setAll(vector.values(), i -> Double.parseDouble(texts.get(i)));

    assertTexts(vector, texts::get);
  }

  private static void assertTexts(ScalarVector vector, IntFunction<String> expected) {
    WrittenTexts texts = new WrittenTexts(CellWriter.plain(vector));
    texts.fill(vector.capacity());
    assertThat(
            IntStream.range(0, vector.capacity())
                .filter(i -> !expected.apply(i).equals(texts.vector().get(i)))
                .limit(3)
                .mapToObj(i -> texts.vector().get(i) + " for " + expected.apply(i)))
        .isEmpty();
  }
}
