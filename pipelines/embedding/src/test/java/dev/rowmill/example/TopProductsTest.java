package dev.rowmill.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopProductsTest {
  @Test
  void theTotalsAreThoseOfTheDistributions(@TempDir Path dir) throws IOException {
    TopProducts.main(new String[] {dir.resolve("sold.csv").toString()});

    List<Integer> sold =
        Files.readAllLines(dir.resolve("sold.csv")).stream()
            .map(line -> Integer.valueOf(line.substring(line.indexOf(',') + 1)))
            .sorted(Comparator.reverseOrder())
            .toList();
    // 20,000 orders of 3 items on average; the first of ten Zipf keys has a share of 1 / 2.929.
    assertThat(sold).hasSize(10);
    assertThat(sold.stream().mapToInt(items -> items).sum()).isCloseTo(60_000, within(800));
    assertThat(sold.get(0)).isCloseTo(20_485, within(900));
  }
}
