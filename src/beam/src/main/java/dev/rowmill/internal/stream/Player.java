package dev.rowmill.internal.stream;

import dev.rowmill.internal.change.BatchPlaces;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.View;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of some feeds in the order of their times. One thread plays, and others may watch
 * or stop it.
 */
public final class Player {
  /** Rows go out together at every multiple of this. It divides a second, so each has as many. */
  private static final long TICK_MICROS = 8000;

  /** The longest wait, after which a failure in the background is noticed. */
  private static final long MAX_WAIT_MICROS = 200_000;

  private static final long NOT_WRITING = Long.MIN_VALUE;

  /**
   * How far a stream has got.
   *
   * @param underWay the rows that were sent and have not arrived
   * @param lag of the rows being written, behind their time
   */
  public record Progress(Totals sent, long underWay, Duration lag, Duration greatestLag) {
    public long arrived() {
      return sent.rows() - underWay;
    }
  }

  private final Consumer<Instant> onStart;
  private final CountDownLatch stop = new CountDownLatch(1);
  private final Set<Feed> feeds = new LinkedHashSet<>();
  private volatile @Nullable Outlet outlet;

  /** The nanoTime at which the rows being written were due. */
  private volatile long dueNanos = NOT_WRITING;

  private volatile long greatestLagNanos;

  /** {@code onStart} is told the spec's start, if it has one, once that is settled. */
  public Player(Consumer<Instant> onStart) {
    this.onStart = onStart;
  }

  /** Has the playing thread finish the rows at hand, and return. */
  public void stop() {
    stop.countDown();
  }

  public boolean hasStarted() {
    return outlet != null;
  }

  public boolean isStopped() {
    return stop.getCount() == 0;
  }

  public Progress progress() {
    Outlet open = outlet;
    long since = dueNanos;
    long lag = since == NOT_WRITING ? 0 : Math.max(0, System.nanoTime() - since);
    return new Progress(
        open == null ? Totals.NONE : open.sent(),
        open == null ? 0 : open.underWay(),
        Duration.ofNanos(lag),
        Duration.ofNanos(Math.max(lag, greatestLagNanos)));
  }

  /** Once it has returned: for each table, the rows that were not written. */
  public Map<String, RowRange> rest() {
    Map<String, RowRange> rest = new LinkedHashMap<>();
    feeds.forEach(feed -> rest.put(feed.table(), feed.rest()));
    return rest;
  }

  void startsAt(Instant start) {
    onStart.accept(start);
  }

  /**
   * Writes some batches of changes: each table's in turn, and each batch only when the last has
   * arrived.
   */
  void playBatches(Outlet open, Map<Feed, BatchPlaces> tables, View view, OptionalLong origin)
      throws IOException {
    feeds.addAll(tables.keySet());
    long time = 0;
    for (int batch = view.first(); batch <= view.last() && !isStopped(); batch++) {
      for (Map.Entry<Feed, BatchPlaces> table : tables.entrySet()) {
        table.getKey().resume(time, table.getValue().of(batch).to());
        play(open, List.of(table.getKey()), origin);
        time = table.getKey().due();
      }
      open.awaitArrival();
    }
  }

  /**
   * Writes the feeds' rows; with an origin, which is the nanoTime of the start, each when it is
   * due.
   */
  void play(Outlet open, List<Feed> added, OptionalLong origin) throws IOException {
    outlet = open;
    feeds.addAll(added);
    PriorityQueue<Feed> queue = new PriorityQueue<>(Comparator.comparingLong(Feed::due));
    added.stream().filter(feed -> !feed.isDone()).forEach(queue::add);
    while (!queue.isEmpty() && !isStopped()) {
      Feed feed = queue.remove();
      // A table runs ahead of the others by a tick at most.
      long time =
          queue.isEmpty()
              ? Long.MAX_VALUE / 2
              : Math.max(feed.due() + TICK_MICROS, queue.element().due());
      if (origin.isPresent() && feed.isTimed()) {
        stepWhenDue(feed, time, origin.getAsLong());
      } else {
        feed.step(time);
      }
      open.check();
      if (!feed.isDone()) {
        queue.add(feed);
      }
    }
    dueNanos = NOT_WRITING;
  }

  private void stepWhenDue(Feed feed, long latest, long originNanos) throws IOException {
    long now = Math.floorDiv(System.nanoTime() - originNanos, 1000);
    long tick = (feed.due() + TICK_MICROS - 1) / TICK_MICROS * TICK_MICROS;
    if (now < tick) {
      dueNanos = NOT_WRITING;
      await(Math.min(MAX_WAIT_MICROS, tick - now));
      return;
    }
    long due = originNanos + feed.due() * 1000;
    dueNanos = due;
    feed.step(Math.min(latest, now / TICK_MICROS * TICK_MICROS));
    long lag = System.nanoTime() - due;
    if (lag > greatestLagNanos) {
      greatestLagNanos = lag;
    }
  }

  private void await(long micros) throws InterruptedIOException {
    try {
      boolean unused = stop.await(micros, TimeUnit.MICROSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
