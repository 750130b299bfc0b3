package dev.rowmill.bench;

import dev.rowmill.internal.literal.Times;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.IntStream;

/** Reads a live stream from a pipe, and notes when each row arrives. */
final class PipeReader {
  private static final int MAX_DELAY_MILLIS = 10_000;

  private final long rate;
  private final int seconds;
  private final long[] bySecond;
  private final long[] byDelay = new long[MAX_DELAY_MILLIS + 1];
  private long rows;

  PipeReader(long rate, int seconds) {
    this.rate = rate;
    this.seconds = seconds;
    bySecond = new long[seconds + 1];
  }

  /** A row of a Markdown table. The processor's share is that of the last nine tenths. */
  String measure() throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Contenders.CHECKOUT.resolve("bin/rowmill").toString(),
                StreamRaces.SPEC,
                "--table=events",
                "--no-header",
                "--rate=" + rate)
            .start();
    try (InputStream in = process.getInputStream()) {
      long start =
          Times.micros(
              Instant.parse(
                  process
                      .errorReader()
                      .lines()
                      .filter(line -> line.contains("--start "))
                      .findFirst()
                      .orElseThrow()
                      .replaceFirst(".* ", "")));
      long early = read(in, start, seconds * 100_000L);
      Duration cpu = process.info().totalCpuDuration().orElseThrow();
      long resident = residentMegabytes(process);
      long end = read(in, start, seconds * 1_000_000L);
      double share =
          process.info().totalCpuDuration().orElseThrow().minus(cpu).toMillis()
              * 1e3
              / (double) (end - early);
      return String.format(
          Locale.ROOT,
          "| %,d | %.2f | %d, %d | %.1f | %d, %d |",
          rate,
          IntStream.range(1, seconds)
              .mapToDouble(second -> Math.abs(bySecond[second] - rate) * 100.0 / rate)
              .max()
              .orElseThrow(),
          delayAt(0.5),
          delayAt(0.99),
          100 * share,
          resident,
          residentMegabytes(process));
    } finally {
      process.destroy();
      process.waitFor();
    }
  }

  /** Reads until that long after the start, and returns how long after it is. */
  private long read(InputStream in, long start, long micros) throws IOException {
    byte[] buffer = new byte[1 << 16];
    long now = 0;
    while (now < micros) {
      int count = in.read(buffer);
      if (count < 0) {
        throw new IOException("the stream has ended");
      }
      now = Times.micros(Instant.now()) - start;
      long first = rows;
      for (int i = 0; i < count; i++) {
        rows += buffer[i] == '\n' ? 1 : 0;
      }
      bySecond[(int) Math.min(seconds, now / 1_000_000)] += rows - first;
      // Each row of a read counts with the delay of its first, rounded up.
      byDelay[(int) Math.min(MAX_DELAY_MILLIS, (now - first * 1_000_000 / rate) / 1000 + 1)] +=
          rows - first;
    }
    return now;
  }

  private int delayAt(double share) {
    int millis = 0;
    for (long seen = byDelay[0]; seen < share * rows; seen += byDelay[millis]) {
      millis++;
    }
    return millis;
  }

  private static long residentMegabytes(Process process) throws IOException {
    return Long.parseLong(
            Files.readString(Path.of("/proc/" + process.pid() + "/status"))
                .replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1"))
        / 1024;
  }
}
