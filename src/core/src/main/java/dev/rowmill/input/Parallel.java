package dev.rowmill.input;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Works through pieces of files on all cores. */
final class Parallel {
  private Parallel() {}

  /**
   * The results in order. Of several failures it throws the first in that order, whatever the
   * timing.
   */
  static <T> List<T> map(int pieces, IntFunction<T> work) {
    ConcurrentSkipListMap<Integer, RuntimeException> failures = new ConcurrentSkipListMap<>();
    List<Optional<T>> results =
        IntStream.range(0, pieces)
            .parallel()
            .mapToObj(
                piece -> {
                  try {
                    return failures.lowerKey(piece) == null
                        ? Optional.of(work.apply(piece))
                        : Optional.<T>empty();
                  } catch (RuntimeException e) {
                    failures.put(piece, e);
                    return Optional.<T>empty();
                  }
                })
            .toList();
    if (!failures.isEmpty()) {
      throw requireNonNull(failures.firstEntry()).getValue();
    }
    return results.stream().map(Optional::orElseThrow).toList();
  }
}
