package dev.rowmill.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberWriterTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 6, 7, 8, 15, 18})
  void agreesWithBigDecimalAtEveryWidth(int scale) {
    List<Long> edges = new ArrayList<>(List.of(Long.MAX_VALUE, Long.MIN_VALUE, 0L));
    Random random = new Random(scale);
    for (int digits = 0; digits < 19; digits++) {
      long power = BigInteger.TEN.pow(digits).longValueExact();
      edges.addAll(
          List.of(
              power - 1,
              power,
              power + 1,
              -power,
              1 - power,
              9 * power,
              random.nextLong(power),
              -random.nextLong(power)));
    }
    for (long bound : edges) {
      long min = Math.min(bound, 0);
      long max = bound == Long.MIN_VALUE ? Long.MAX_VALUE : Math.abs(bound);
      List<Long> values = edges.stream().filter(value -> value >= min && value <= max).toList();
      NumberVector vector = new NumberVector(ScalarType.LONG, scale, min, max, values.size());
      Arrays.setAll(vector.unscaled(), values::get);
      WrittenTexts texts = new WrittenTexts(CellWriter.plain(vector));
      texts.fill(values.size());
      assertThat(IntStream.range(0, values.size()).mapToObj(texts.vector()::get).toList())
          .isEqualTo(
              values.stream()
                  .map(value -> BigDecimal.valueOf(value, scale).toPlainString())
                  .toList());
    }
  }
}
