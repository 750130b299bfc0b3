package dev.rowmill.internal.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rowmill.ChiSquare;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Distribution;
import java.util.Arrays;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.special.Gamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeySamplerTest {
  private static final Distribution.Drawn UNIFORM = new Distribution.Uniform();
  private static final Distribution.Drawn ZIPF = new Distribution.Zipf(1);

  @ParameterizedTest
  @ValueSource(ints = {2, 7, 1000, 4096})
  void uniformGivesEveryKeyItsShare(int cardinality) {
    ChiSquare.assertEven(count(UNIFORM, cardinality, 1_000_000, cardinality, key -> (int) key));
  }

  @ParameterizedTest
  @ValueSource(longs = {3_000_000_000L, 6_917_529_027_641_081_856L, Long.MAX_VALUE})
  void uniformHasNoBiasAtHugeCardinalities(long cardinality) {
    ChiSquare.assertEven(
        count(UNIFORM, cardinality, 1_000_000, 100, key -> (int) (key / (cardinality / 100 + 1))));
    // At 3 * 2^61, scaling without rejection would short one key in three by a third.
    ChiSquare.assertEven(count(UNIFORM, cardinality, 1_000_000, 96, key -> (int) (key % 96)));
  }

  @ParameterizedTest
  @CsvSource({
    "2,1",
    "20,1",
    "255,1",
    "256,1",
    "257,1",
    "1000,1",
    "5001,1",
    "1000,0.01",
    "3000,0.5",
    "300,2"
  })
  void zipfGivesEveryKeyItsShare(int cardinality, double exponent) {
    ZipfDistribution oracle = new ZipfDistribution(cardinality, exponent);
    double first = oracle.probability(1);
    double[] shares =
        IntStream.rangeClosed(1, cardinality)
            .mapToDouble(rank -> first / Math.pow(rank, exponent))
            .toArray();
    assertThat(shares[cardinality - 1]).isCloseTo(oracle.probability(cardinality), within(1e-12));

    ChiSquare.assertFits(
        count(
            new Distribution.Zipf(exponent), cardinality, 2_000_000, cardinality, key -> (int) key),
        shares);
  }

  @ParameterizedTest
  @CsvSource({"1,0.1336,0.0668", "2,0.6083,0.1521"})
  void zipfsTopTwoOfAThousandHaveTheirKnownShares(double exponent, double first, double second) {
    long[] counts = count(new Distribution.Zipf(exponent), 1000, 4_000_000, 1000, key -> (int) key);
    assertThat(counts[0] / 4e6).isCloseTo(first, within(0.001));
    assertThat(counts[1] / 4e6).isCloseTo(second, within(0.001));
  }

  @ParameterizedTest
  @ValueSource(longs = {1_600_000, 3_000_000_000L, 1_000_000_000_000L, Long.MAX_VALUE})
  void zipfsTailHasItsShareInEveryOctave(long cardinality) {
    double[] shares = new double[octave(cardinality) + 1];
    Arrays.setAll(
        shares,
        octave ->
            harmonic(
                Math.scalb(1.0, octave), Math.min(Math.scalb(2.0, octave), cardinality + 1.0)));
    ChiSquare.assertFits(
        count(ZIPF, cardinality, 4_000_000, shares.length, key -> octave(key + 1)), shares);
  }

  /**
   * Weight falls by under 1% across a bucket; without the rejection step its halves would be even.
   */
  @Test
  void zipfKeepsFallingInsideItsBuckets() {
    double[] shares = {0, 0, harmonic(1, 256)};
    for (int octave = 8; octave < 40; octave++) {
      for (long slice = 256; slice < 512; slice++) {
        shares[(int) (slice % 2)] +=
            harmonic((double) (slice << (octave - 8)), (double) ((slice + 1) << (octave - 8)));
      }
    }
    LongToIntFunction half =
        key -> key < 255 ? 2 : (int) (((key + 1) >> (octave(key + 1) - 8)) % 2);
    ChiSquare.assertFits(count(ZIPF, (1L << 40) - 1, 40_000_000, 3, half), shares);
  }

  @Test
  void zipfsFarKeysUseAllTheirLowBits() {
    long[] counts =
        count(
            ZIPF, Long.MAX_VALUE, 2_000_000, 257, key -> key < 1L << 50 ? 256 : (int) (key & 255));
    ChiSquare.assertEven(Arrays.copyOf(counts, 256));
  }

  @Test
  void zipfAtExponentZeroIsUniform() {
    ChiSquare.assertEven(count(new Distribution.Zipf(0), 1001, 1_000_000, 1001, key -> (int) key));
  }

  @Test
  void oneKeyOrASteepExponentGivesKeyZero() {
    assertThat(count(UNIFORM, 1, 1000, 1, key -> (int) key)).containsExactly(1000);
    assertThat(count(ZIPF, 1, 1000, 1, key -> (int) key)).containsExactly(1000);
    assertThat(count(new Distribution.Zipf(500), Long.MAX_VALUE, 1000, 1, Math::toIntExact))
        .containsExactly(1000);
  }

  /** The sum of 1 / rank, from one rank up to another that is left out. */
  private static double harmonic(double from, double to) {
    return Gamma.digamma(to) - Gamma.digamma(from);
  }

  private static int octave(long rank) {
    return 63 - Long.numberOfLeadingZeros(rank);
  }

  private static long[] count(
      Distribution.Drawn distribution,
      long cardinality,
      int rowCount,
      int bins,
      LongToIntFunction bin) {
    KeySampler sampler = KeySampler.of(distribution, cardinality, null);
    RandomBits bits = RandomBits.of(7).fork(distribution + "/" + cardinality);
    long[] counts = new long[bins];
    long[] rows = new long[1000];
    long[] keys = new long[rows.length];
    for (int first = 0; first < rowCount; first += rows.length) {
      long firstRow = first;
      Arrays.setAll(rows, i -> firstRow + i);
      sampler.sample(bits, rows, keys, rows.length);
      for (long key : keys) {
        if (key < 0 || key >= cardinality) {
          throw new AssertionError("key out of range: " + key);
        }
        counts[bin.applyAsInt(key)]++;
      }
    }
    return counts;
  }
}
