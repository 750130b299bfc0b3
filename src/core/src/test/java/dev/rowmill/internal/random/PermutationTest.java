package dev.rowmill.internal.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.ChiSquare;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PermutationTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 64, 65, 1000, 100_003})
  void visitsEveryNumberOnce(int size) {
    Permutation permutation = new Permutation(size, RandomBits.of(size));
    assertThat(LongStream.range(0, size).map(permutation::apply).sorted().toArray())
        .isEqualTo(LongStream.range(0, size).toArray());
  }

  @Test
  void scattersNeighbours() {
    Permutation permutation = new Permutation(1_000_000_000_000L, RandomBits.of(1));
    long[][] pairs = new long[10][10];
    for (long i = 0; i < 200_000; i += 2) {
      pairs[(int) (permutation.apply(i) / 100_000_000_000L)][
          (int) (permutation.apply(i + 1) / 100_000_000_000L)]++;
    }
    ChiSquare.assertEven(Arrays.stream(pairs).flatMapToLong(Arrays::stream).toArray());
  }
}
