package dev.rowmill.internal.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Works through numbered pieces on all cores. */
public final class Parallel {
  /** Gives the result of the piece with that number. */
  public interface Piece<T> {
    T of(int number) throws IOException;
  }

  private Parallel() {}

  public static <T> List<T> map(int pieces, Piece<T> work) {
    return mapPerThread(pieces, () -> work);
  }

  /**
   * The results in order; each thread takes a worker of its own. Of several failures it throws the
   * first in that order, whatever the timing.
   */
  public static <T> List<T> mapPerThread(int pieces, Supplier<Piece<T>> workers) {
    return onThreads(pieces, Runtime.getRuntime().availableProcessors(), workers);
  }

  /** Makes a request for each piece, with that many under way at once. */
  public static <T> List<T> request(int pieces, int atOnce, Piece<T> request) throws IOException {
    try {
      return onThreads(pieces, atOnce, () -> request);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private static <T> List<T> onThreads(int pieces, int threads, Supplier<Piece<T>> workers) {
    List<T> results = new ArrayList<>(Collections.nCopies(pieces, null));
    ConcurrentSkipListMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();
    AtomicInteger next = new AtomicInteger();
    Runnable loop =
        () -> {
          int piece = -1;
          try {
            Piece<T> worker = workers.get();
            while (failures.isEmpty() && (piece = next.getAndIncrement()) < pieces) {
              results.set(piece, worker.of(piece));
            }
          } catch (IOException | RuntimeException | Error e) {
            failures.put(piece, e instanceof IOException io ? new UncheckedIOException(io) : e);
          }
        };
    // Unlike a pool's threads, new ones have this one's class loader, and with it any connector.
    List<CompletableFuture<Void>> helpers =
        IntStream.range(1, Math.min(pieces, threads))
            .mapToObj(i ->
                CompletableFuture.runAsync(loop, task -> new Thread(task, "worker-" + i).start()))
            .toList();
    loop.run();
    helpers.forEach(CompletableFuture::join);
    for (Throwable failure : failures.values()) {
      if (failure instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) failure;
    }
    return results;
  }
}
