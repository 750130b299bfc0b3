package dev.rowmill.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.spec.RowRange;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartCountsTest {
  @ParameterizedTest
  @CsvSource({
    "10007, 16, 1000000000, 16, 16", "5, 10, 1000000000, 5, 5", "0, 10, 1000000000, 1, 1",
        "1000, 2, 10000, 2, 10",
    "1001, 2, 10000, 2, 12", "7, 2, 1, 2, 7", "1000, , 1000000000, 1, 1",
        "2000000, , 1000000000, 4, 4",
    "10000000000, , 1000000000, 64, 1024"
  })
  void cutsRowsOfAHundredBytes(long rows, Long asked, long partBytes, int shards, int parts) {
    assertThat(PartCounts.of(rows, 100, asked, partBytes)).isEqualTo(new PartCounts(shards, parts));
  }

  @Test
  void refusesMoreThanAMillionParts() {
    assertThatThrownBy(() -> PartCounts.of(Long.MAX_VALUE, 100, null, 1))
        .hasMessageContaining("1,000,000; ask for a larger file size");
    assertThatThrownBy(() -> PartCounts.of(1L << 40, 1, 1L << 32, 1 << 30))
        .hasMessageContaining("fewer shards");
  }

  @Test
  void piecesOfTheLargestTableAreEvenAndTouch() {
    RowRange rows = new RowRange(3, Long.MAX_VALUE);
    long next = 3;
    for (int part = 0; part < PartCounts.MAX_PARTS; part++) {
      RowRange piece = rows.piece(part, PartCounts.MAX_PARTS);
      long extra = piece.count() - rows.count() / PartCounts.MAX_PARTS;
      assertThat(piece.from() == next && (extra == 0 || extra == 1)).isTrue();
      next = piece.to();
    }
    assertThat(next).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void namesSortInRowOrderAtAnyCount() {
    assertThat(new PartCounts(1, 100_000).partName(7)).isEqualTo("part-00007");
    assertThat(IntStream.range(0, 100_001).mapToObj(new PartCounts(1, 100_001)::partName).toList())
        .isSorted();
  }
}
