package dev.rowmill.internal.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.ChiSquare;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PermutationTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 64, 65, 1000, 100_003})
  void visitsEveryNumberOnce(int size) {
    Permutation permutation = new Permutation(size, RandomBits.of(size));
    assertThat(LongStream.range(0, size).map(permutation::apply).sorted().toArray())
        .isEqualTo(LongStream.range(0, size).toArray());
  }

  @ParameterizedTest
  @ValueSource(
      longs = {
        4096,
        65_536,
        200_003,
        262_144,
        500_000,
        1 << 22,
        1 << 25,
        1L << 31,
        1_000_000_000_000L,
        1L << 62
      })
  void thePlacesOfNearbyIndexesAreIndependentInTheirHighAndLowBits(long size) {
    Permutation permutation = new Permutation(size, RandomBits.of(size));
    long[] places = LongStream.range(0, Math.min(size, 1 << 20)).toArray();
    permutation.apply(places, places, places.length);
    assertThat(places[77]).isEqualTo(permutation.apply(77));
    for (int apart : new int[] {1, 2, 16, 1024}) {
      long[][] high = new long[16][16];
      long[][] low = new long[16][16];
      for (int i = 0; i + apart < places.length; i++) {
        if ((i & apart) == 0) {
          high[(int) (16.0 * places[i] / size)][(int) (16.0 * places[i + apart] / size)]++;
          low[(int) places[i] & 15][(int) places[i + apart] & 15]++;
        }
      }
      ChiSquare.assertIndependent(high);
      ChiSquare.assertIndependent(low);
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 2", "3, 6", "4, 24", "5, 120", "6, 720"})
  void everyOrderOfAFewValuesIsAsLikely(int size, int orders) {
    Map<List<Long>, Long> counts = new HashMap<>();
    for (int seed = 0; seed < 50_000; seed++) {
      Permutation permutation = new Permutation(size, RandomBits.of(seed));
      counts.merge(
          LongStream.range(0, size).map(permutation::apply).boxed().toList(), 1L, Long::sum);
    }
    assertThat(counts).hasSize(orders);
    ChiSquare.assertEven(counts.values().stream().mapToLong(count -> count).toArray());
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4, 8, 20, 100})
  void eachWordChoosesAnOrderWhoseFirstTwoValuesAreAnyPair(int size) {
    long[] indexes = LongStream.range(0, 600_000).map(i -> i % 2).toArray();
    long[] orders =
        LongStream.range(0, indexes.length).map(i -> RandomBits.of(size).at(i / 2)).toArray();
    new Permutation(size, RandomBits.of(1)).applyEach(indexes, orders, indexes.length);
    long[] pairs = new long[size * (size - 1)];
    for (int i = 0; i < indexes.length; i += 2) {
      pairs[
          (int) (indexes[i] * (size - 1) + Math.floorMod(indexes[i + 1] - indexes[i], size) - 1)]++;
    }
    ChiSquare.assertEven(pairs);
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 16, 17, 40, 100})
  void everyPairOfFirstValuesIsAsLikely(int size) {
    long[] pairs = new long[size * (size - 1)];
    for (int seed = 0; seed < 300_000; seed++) {
      Permutation permutation = new Permutation(size, RandomBits.of(seed));
      long first = permutation.apply(0);
      pairs[(int) (first * (size - 1) + Math.floorMod(permutation.apply(1) - first, size) - 1)]++;
    }
    ChiSquare.assertEven(pairs);
  }
}
