package dev.rowmill.internal.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.ChiSquare;
import dev.rowmill.internal.random.RandomBits;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderedSubsetTest {
  @ParameterizedTest
  @CsvSource({
    "100000, 90000",
    "100000, 50000",
    "1000000, 20000",
    "1000000, 995000",
    "5000000, 4500000"
  })
  void membersRiseAndTheGapsBetweenTheFewerAreGeometric(int size, int count) {
    long[] members = LongStream.range(0, count).toArray();
    new OrderedSubset(size, count, RandomBits.of(count))
        .sample(RandomBits.of(0), members, members, count);
    BitSet fewer = new BitSet();
    LongStream.of(members).forEach(member -> fewer.set((int) member));
    assertThat(members).isSorted();
    assertThat(fewer.cardinality()).isEqualTo(count);
    assertThat(fewer.length()).isLessThanOrEqualTo(size);
    if (2 * count > size) {
      fewer.flip(0, size);
    }
    int[] places = fewer.stream().toArray();
    double share = (double) places.length / size;
    int width = (int) Math.ceil(0.3 / share);
    long[] gaps = new long[8];
    long[] lastDigits = new long[40];
    for (int i = 1; i < places.length; i++) {
      gaps[Math.min(7, (places[i] - places[i - 1] - 1) / width)]++;
      lastDigits[places[i] % 40]++;
    }
    ChiSquare.assertEven(lastDigits);
    ChiSquare.assertFits(
        gaps,
        IntStream.range(0, 8)
            .mapToDouble(bin ->
                Math.pow(1 - share, bin * width) * (bin == 7 ? 1 : 1 - Math.pow(1 - share, width)))
            .toArray());
  }

  @Test
  void anyOfAFewNumbersCanBeTheOneLeftOut() {
    long[] unused = new long[10];
    for (int seed = 0; seed < 2000; seed++) {
      long[] members = LongStream.range(0, 9).toArray();
      new OrderedSubset(10, 9, RandomBits.of(seed)).sample(RandomBits.of(0), members, members, 9);
      unused[(int) (45 - LongStream.of(members).sum())]++;
    }
    ChiSquare.assertEven(unused);
  }

  @Test
  void aVastSetRisesToItsEnd() {
    long count = Long.MAX_VALUE / 10 * 9;
    long[] members = LongStream.range(count - 5000, count).toArray();
    new OrderedSubset(Long.MAX_VALUE, count, RandomBits.of(1))
        .sample(RandomBits.of(0), members, members, members.length);
    assertThat(members).isSorted().doesNotHaveDuplicates();
    assertThat(Long.MAX_VALUE - members[0]).isBetween(5400L, 5700L);
  }
}
