package dev.rowmill.internal.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;

/** Works through pieces on all cores. */
public final class Parallel {
  /** Gives the result of the piece with that number. */
  public interface Work<T> {
    T of(int piece) throws IOException;
  }

  private Parallel() {}

  /**
   * The results in order. Of several failures it throws the first in that order, whatever the
   * timing.
   */
  public static <T> List<T> map(int pieces, Work<T> work) {
    ConcurrentSkipListMap<Integer, RuntimeException> failures = new ConcurrentSkipListMap<>();
    List<Optional<T>> results =
        IntStream.range(0, pieces)
            .parallel()
            .mapToObj(
                piece -> {
                  try {
                    return failures.lowerKey(piece) == null
                        ? Optional.of(work.of(piece))
                        : Optional.<T>empty();
                  } catch (IOException | RuntimeException e) {
                    failures.put(
                        piece,
                        e instanceof IOException io
                            ? new UncheckedIOException(io)
                            : (RuntimeException) e);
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
