package dev.rowmill.cli;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.StreamSink;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.order.TableOrder;
import dev.rowmill.internal.stream.Pacing;
import dev.rowmill.internal.stream.Player;
import dev.rowmill.internal.work.Executor;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a live stream, or one into Kafka, on this JVM. An interrupt ends it after the rows at hand,
 * and tells how to go on.
 *
 * @see Player
 */
final class StreamRunner {
  /** How long an interrupt waits for the rows at hand to arrive. */
  private static final long PATIENCE_SECONDS = 30;

  private final Job job;
  private final Pacing pacing;
  private final String place;
  private final boolean hasFreshSeed;
  private final Player player = new Player(this::started);
  private final CountDownLatch ended = new CountDownLatch(1);
  private @Nullable Instant start;

  StreamRunner(Job job, Pacing pacing, String place, boolean hasFreshSeed) {
    this.job = job;
    this.pacing = pacing;
    this.place = place;
    this.hasFreshSeed = hasFreshSeed;
  }

  Player player() {
    return player;
  }

  /** {@code report} is told what was sent, before an interrupt lets the JVM end. */
  void run(Executor.Execution<Totals> execution, Consumer<Totals> report) throws IOException {
    Thread onInterrupt = new Thread(this::interrupted);
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    try {
      report.accept(send(execution));
      if (pacing.isLive()) {
        System.err.println(
            "The greatest lag was " + StreamDisplay.seconds(player.progress().greatestLag()));
      }
      if (player.rest().values().stream().anyMatch(rows -> rows.count() > 0)) {
        Failures.notice(
            "interrupted; to go on, "
                + (job.sink() instanceof StreamSink sink && !sink.isInPlace()
                    ? "name another file and "
                    : "")
                + "add "
                + flagsToGoOn());
      }
    } catch (Failures.WriteException e) {
      if (player.isStopped()) {
        Failures.notice(String.valueOf(e.getMessage()));
      }
      throw e;
    } finally {
      ended.countDown();
      WriteRunner.removeHookOrWait(onInterrupt);
    }
  }

  private Totals send(Executor.Execution<Totals> execution) throws IOException {
    try (StreamDisplay unused =
        new StreamDisplay(
            player, Console.isTerminal() && place.equals(JobCommand.STANDARD_OUTPUT))) {
      return execution.run().get(0);
    } catch (IOException | RuntimeException e) {
      if (Console.isClosedPipe(e) && !player.isStopped()) {
        throw new Console.ClosedPipeException();
      }
      if (Console.isClosedPipe(e)) {
        return player.progress().sent();
      }
      throw Failures.cannotWrite(
          place,
          Failures.reason(e)
              + "; "
              + Outcome.counted(player.progress().arrived(), "row")
              + " had arrived",
          e);
    }
  }

  private void started(Instant time) {
    start = time;
    Instant first = time.plus(pacing.firstDue(job.tables()), ChronoUnit.MICROS);
    if (pacing.startsNow()) {
      Failures.notice("live from --start " + time);
    } else if (pacing.isLive() && first.isAfter(Instant.now())) {
      Failures.notice("waiting for the first row's time, " + first);
    }
  }

  private String flagsToGoOn() {
    StringBuilder flags = new StringBuilder();
    if (hasFreshSeed) {
      flags.append("--seed ").append(job.spec().seed()).append(' ');
    }
    if (pacing.startsNow() && start != null) {
      flags.append("--start ").append(start).append(' ');
    }
    for (TableSlice table : job.tables()) {
      RowRange rest = player.rest().getOrDefault(table.name(), table.rows());
      String range =
          new TableOrder(table).isShuffled()
              ? table.rows().from()
                  + ":"
                  + table.rows().to()
                  + "+"
                  + (rest.from() - table.rows().from())
              : rest.from() + ":" + (table.isEndless() ? "" : rest.to());
      flags
          .append("--range ")
          .append(job.tables().size() == 1 ? "" : quoted(table.name()) + "=")
          .append(range)
          .append(' ');
    }
    return flags.toString().strip();
  }

  /** As a shell reads it back. */
  private static String quoted(String name) {
    return name.matches("[\\w.]+") ? name : "'" + name.replace("'", "'\\''") + "'";
  }

  private void interrupted() {
    player.stop();
    try {
      // Before the first row there is nothing to finish, and a pipe may be waiting for its reader.
      if (player.hasStarted() && !ended.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        Failures.notice(
            "interrupted, and "
                + place
                + " does not take the last rows; at least "
                + Outcome.counted(player.progress().arrived(), "row")
                + " had arrived");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
