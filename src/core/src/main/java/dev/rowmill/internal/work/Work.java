package dev.rowmill.internal.work;

import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.mapping.MappingTable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Numbered tasks in groups, whose results merge into one small result for each group. Writing,
 * stats and verify are each one of these, and know nothing of the {@link Executor} that runs them.
 * Any step may be retried, or run twice.
 *
 * @param <P> what a task gives
 * @param <R> what a group gives
 */
public interface Work<P extends Serializable, R extends Serializable> extends Serializable {
  /** One thread's state from task to task. */
  interface Worker<P> {
    /** {@code joined} holds the task's answers from a join, in the same lookups on each call. */
    P run(int task, Map<MappingTable, Lookup> joined) throws IOException;

    /** Runs a task that a shuffle feeds. */
    default P runShuffled(int task, List<byte[]> received) throws IOException {
      throw new UnsupportedOperationException("this work has no shuffle");
    }
  }

  /** A task's result that has something for the log and the counters. */
  interface Report {
    String logLine();

    Map<String, Long> counters();
  }

  /** The first task of each group, and then the number of tasks. No group is empty. */
  int[] groupStarts();

  /** {@code cores} are those that the work has to itself in this JVM; 1 on a runner. */
  Worker<P> newWorker(Resources resources, int cores);

  /**
   * Merges two results of a group, in any order. It may change and return the first. By default
   * they say no more than one of them does.
   */
  default P merge(int group, P one, P other) {
    return one;
  }

  /** {@code merged} is null if all tasks were finished before. */
  R finish(int group, @Nullable P merged, Resources resources) throws IOException;

  /** Comes before all else. */
  default void start() throws IOException {}

  /** Work that must be done after the start and before the first task. */
  default Optional<Work<?, ?>> preparation() {
    return Optional.empty();
  }

  /** The tasks that need not run, once the work is started. */
  default BitSet finishedTasks() throws IOException {
    return new BitSet();
  }

  /**
   * The first task of each shard, which a runner deals out as one; and then the number of tasks.
   */
  default int[] shardStarts() {
    return new int[] {0, tasks()};
  }

  /** The mapping tables that every worker holds. */
  default List<MappingTable> held() {
    return List.of();
  }

  /** The join that some tasks need; its parts are the tasks. */
  default Optional<JoinLayout> join() {
    return Optional.empty();
  }

  default Optional<Shuffle> shuffle() {
    return Optional.empty();
  }

  /** An estimate of the bytes that a runner has to shuffle. */
  default double shuffledBytes() {
    return join().map(JoinLayout::shuffledBytes).orElse(0.0)
        + shuffle().map(Shuffle::bytes).orElse(0.0);
  }

  default int tasks() {
    return groupStarts()[groupStarts().length - 1];
  }

  default int groupOf(int task) {
    int found = Arrays.binarySearch(groupStarts(), task);
    return found >= 0 ? found : -found - 2;
  }
}
