package dev.rowmill.internal.plan;

import dev.rowmill.internal.generate.Resources;
import dev.rowmill.internal.input.Parallel;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Work in groups of tasks, whose partial results are merged into one small result for each group.
 * The same work runs on this machine's cores or on any runner.
 */
public interface MapReduce<P extends Serializable, R> extends Serializable {
  int groups();

  int tasks(int group);

  /** About the bytes of all partial results. */
  double shuffledBytes();

  P map(int group, int task, Resources resources) throws IOException;

  /** It goes through the partial results once. */
  R reduce(int group, Iterator<P> partials, Resources resources);

  /**
   * The results in the order of their groups. At most a group for each core is under way, each with
   * a task for each core.
   */
  default List<R> runHere(Resources resources) {
    int cores = Runtime.getRuntime().availableProcessors();
    IntFunction<R> run =
        group ->
            reduce(
                group,
                IntStream.iterate(0, first -> first < tasks(group), first -> first + cores)
                    .boxed()
                    .flatMap(first -> wave(group, first, cores, resources).stream())
                    .iterator(),
                resources);
    boolean tasksFillTheCores = IntStream.range(0, groups()).anyMatch(group -> tasks(group) > 1);
    return (tasksFillTheCores
            ? IntStream.range(0, groups())
            : IntStream.range(0, groups()).parallel())
        .mapToObj(run)
        .toList();
  }

  private List<P> wave(int group, int first, int cores, Resources resources) {
    return Parallel.map(
        Math.min(cores, tasks(group) - first), task -> map(group, first + task, resources));
  }
}
