package dev.rowmill.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Contenders that take turns at one job, writing to one scratch folder. */
record Race(String title, long rows, int rounds, List<Contender> contenders) {
  /** Prints a Markdown table of median times, and how each compares with the first contender. */
  void run(Path scratch) throws IOException, InterruptedException {
    double[][] seconds = new double[contenders.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < contenders.size(); i++) {
        try {
          seconds[i][round] = contenders.get(i).seconds();
        } finally {
          empty(scratch);
        }
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%n| %s, %,d rows | median s | range | M rows/s | time against the first |%n|---|--:|--:|--:|--:|%n",
        title,
        rows);
    for (int i = 0; i < contenders.size(); i++) {
      Arrays.sort(seconds[i]);
      double median = seconds[i][rounds / 2];
      System.out.printf(
          Locale.ROOT,
          "| %s | %.2f | %.2f-%.2f | %.2f | %.2f |%n",
          contenders.get(i).name(),
          median,
          seconds[i][0],
          seconds[i][rounds - 1],
          rows / 1e6 / median,
          median / seconds[0][rounds / 2]);
    }
  }

  private static void empty(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.skip(1).sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
