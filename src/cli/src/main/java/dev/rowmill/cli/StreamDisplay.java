package dev.rowmill.cli;

import dev.rowmill.internal.stream.Player;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Shows a stream's rate and lag: in place on a terminal, and elsewhere as a line now and then while
 * it is behind.
 */
final class StreamDisplay implements AutoCloseable {
  private static final Duration NOTICEABLE = Duration.ofSeconds(1);
  private static final long NOTICE_NANOS = Duration.ofSeconds(10).toNanos();

  private final Player player;
  private final boolean isInPlace;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private long lastNanos = System.nanoTime();
  private long lastArrived;
  private long lastMoveNanos = lastNanos;
  private long nextNoticeNanos = lastNanos;

  StreamDisplay(Player player, boolean rowsOnTerminal) {
    this.player = player;
    isInPlace = !rowsOnTerminal && ProgressDisplay.TERMINAL_COLUMNS > 0;
    Future<?> unused = timer.scheduleAtFixedRate(this::show, 1, 1, TimeUnit.SECONDS);
  }

  static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.2f s", time.toMillis() / 1e3);
  }

  @Override
  public synchronized void close() {
    timer.shutdown();
    if (isInPlace) {
      System.err.print("\r\u001b[K");
    }
  }

  private synchronized void show() {
    Player.Progress now = player.progress();
    long nanos = System.nanoTime();
    long arrived = now.arrived();
    Duration silence =
        Duration.ofNanos(arrived > lastArrived || now.underWay() == 0 ? 0 : nanos - lastMoveNanos);
    lastMoveNanos = silence.isZero() ? nanos : lastMoveNanos;
    Duration lag = Collections.max(List.of(now.lag(), silence));
    String line =
        String.format(
                Locale.ROOT,
                "%s, %,.0f a second, lag %s",
                Outcome.counted(arrived, "row"),
                Math.max(0, arrived - lastArrived) * 1e9 / (nanos - lastNanos),
                seconds(lag))
            + (silence.compareTo(NOTICEABLE) > 0 ? ", waiting for the broker" : "");
    lastArrived = arrived;
    lastNanos = nanos;
    if (timer.isShutdown()) {
      return;
    }
    if (isInPlace) {
      System.err.print(
          "\r"
              + line.substring(0, Math.min(line.length(), ProgressDisplay.TERMINAL_COLUMNS - 1))
              + "\u001b[K");
    } else if (lag.compareTo(NOTICEABLE) > 0 && nanos - nextNoticeNanos >= 0) {
      nextNoticeNanos = nanos + NOTICE_NANOS;
      Failures.notice(line);
    }
  }
}
