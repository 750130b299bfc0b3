package dev.rowmill.cli;

import dev.rowmill.internal.job.Totals;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/**
 * Shows rows, MB/s and the time left on standard error while a run lasts, if that is a terminal.
 */
final class ProgressDisplay implements AutoCloseable {
  /** Set by the launcher, and only on a terminal: Java cannot tell that of standard error. */
  static final int TERMINAL_COLUMNS = Integer.getInteger("rowmill.terminal.columns", 0);

  private static final int INTERVAL_MILLIS = 250;

  /** A meter that lists a large folder is read less often, so that it takes a 20th of the time. */
  private static final int WAITS_PER_READING = 20;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final CompletableFuture<Void> cleared;

  ProgressDisplay(boolean wanted, LongSupplier totalRows, Callable<Totals> meter) {
    cleared =
        wanted && TERMINAL_COLUMNS > 0
            ? CompletableFuture.runAsync(
                () -> show(totalRows, meter), task -> new Thread(task, "progress").start())
            : CompletableFuture.completedFuture(null);
  }

  @Override
  public void close() {
    closed.countDown();
    cleared.join();
  }

  private void show(LongSupplier estimate, Callable<Totals> meter) {
    try {
      Totals first = meter.call();
      long start = System.nanoTime();
      if (closed.await(INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
        return;
      }
      long totalRows = Math.max(first.rows(), estimate.getAsLong());
      Runtime.getRuntime().addShutdownHook(new Thread(this::close));
      try (ProgressBar bar = newBar(totalRows, first.rows())) {
        long readingMillis;
        do {
          long asked = System.nanoTime();
          Totals now = meter.call();
          readingMillis = (System.nanoTime() - asked) / 1_000_000;
          // Staged parts vanish as the commit moves them.
          if (now.rows() >= bar.getCurrent()) {
            bar.stepTo(Math.min(now.rows(), totalRows));
            bar.setExtraMessage(
                String.format(
                    Locale.ROOT,
                    "%,.0f MB/s",
                    (now.bytes() - first.bytes()) * 1e3 / (double) (asked - start)));
          }
        } while (!closed.await(
            Math.max(INTERVAL_MILLIS, WAITS_PER_READING * readingMillis), TimeUnit.MILLISECONDS));
      }
    } catch (Exception e) {
      // The run reports its own failures, and can do without a bar.
      return;
    }
  }

  private static ProgressBar newBar(long totalRows, long doneRows) {
    return ProgressBar.builder()
        .setInitialMax(totalRows)
        .startsFrom(doneRows, Duration.ZERO)
        .setUnit(" rows", 1)
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(INTERVAL_MILLIS)
        .setConsumer(
            new ConsoleProgressBarConsumer(System.err, TERMINAL_COLUMNS - 1) {
              @Override
              public void close() {
                System.err.print("\r\u001b[K");
              }
            })
        .build();
  }
}
