package dev.rowmill.internal.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DivisorTest {
  @Test
  void agreesWithDivisionBesideEveryMultiple() {
    Random random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      long divisor =
          round < 3000 ? round + 1 : 1 + (random.nextLong(Long.MAX_VALUE) >>> random.nextInt(63));
      long last = Long.MAX_VALUE / divisor * divisor;
      long any = (random.nextLong(Long.MAX_VALUE) / divisor) * divisor;
      Divisor quick = new Divisor(divisor);
      for (long dividend :
          new long[] {
            0, divisor - 1, divisor, any, Math.max(0, any - 1), last - 1, last, Long.MAX_VALUE
          }) {
        assertThat(quick.divide(dividend)).isEqualTo(dividend / divisor);
      }
    }
  }
}
