package dev.rowmill.internal.work;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.input.Parallel;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs work on a thread for each core. Tasks start in their order, so few groups are open at a
 * time. It has no join.
 */
public record ThreadExecutor(Consumer<String> log) implements Executor {
  public static final ThreadExecutor QUIET = new ThreadExecutor(line -> {});

  @Override
  public <P extends Serializable, R extends Serializable> Execution<R> prepare(
      Work<P, R> work, Class<R> resultType) {
    if (work.join().isPresent()) {
      throw new IllegalArgumentException("a join needs a runner");
    }
    work.shuffle().ifPresent(shuffle -> shuffle.checkFitsHeap("with no runner"));
    return () -> execute(work);
  }

  private <P extends Serializable, R extends Serializable> List<R> execute(Work<P, R> work)
      throws IOException {
    if (work.preparation().isPresent()) {
      execute(work.preparation().get());
    }
    int[] starts = work.groupStarts();
    List<Group<P, R>> groups =
        IntStream.range(0, starts.length - 1)
            .mapToObj(i -> new Group<>(work, i, starts[i + 1] - starts[i]))
            .toList();
    BitSet finished = work.finishedTasks();
    try {
      Resources resources = Resources.holding(work.held());
      Map<Integer, List<byte[]>> received =
          work.shuffle()
              .map(shuffle -> scan(shuffle, finished, resources))
              .orElseGet(ConcurrentHashMap::new);
      Parallel.mapPerThread(
          work.tasks(),
          () -> {
            Work.Worker<P> worker =
                work.newWorker(resources, Runtime.getRuntime().availableProcessors());
            return task -> {
              List<byte[]> sent = received.remove(task);
              P result =
                  finished.get(task)
                      ? null
                      : sent != null ? worker.runShuffled(task, sent) : worker.run(task, Map.of());
              if (result instanceof Work.Report report) {
                log.accept(report.logLine());
              }
              groups.get(work.groupOf(task)).add(result, resources);
              return task;
            };
          });
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
    return groups.stream().map(group -> requireNonNull(group.result)).toList();
  }

  private static Map<Integer, List<byte[]>> scan(
      Shuffle shuffle, BitSet finished, Resources resources) {
    Map<Integer, List<byte[]>> received = new ConcurrentHashMap<>();
    Parallel.mapPerThread(
        shuffle.scans(),
        () -> {
          Shuffle.Scanner scanner = shuffle.newScanner(resources);
          return scan -> {
            scanner.scan(
                scan,
                finished,
                (task, bytes) ->
                    received
                        .computeIfAbsent(
                            task, unused -> Collections.synchronizedList(new ArrayList<>()))
                        .add(bytes));
            return scan;
          };
        });
    return received;
  }

  /** The thread that ends a group's last task finishes it. */
  private static final class Group<P extends Serializable, R extends Serializable> {
    private final Work<P, R> work;
    private final int number;
    private int tasksLeft;
    private @Nullable P merged;
    private @Nullable R result;

    Group(Work<P, R> work, int number, int tasks) {
      this.work = work;
      this.number = number;
      tasksLeft = tasks;
    }

    synchronized void add(@Nullable P next, Resources resources) throws IOException {
      merged = merged == null ? next : next == null ? merged : work.merge(number, merged, next);
      if (--tasksLeft == 0) {
        result = work.finish(number, merged, resources);
        merged = null;
      }
    }
  }
}
