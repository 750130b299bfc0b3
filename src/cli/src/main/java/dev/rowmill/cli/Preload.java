package dev.rowmill.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;

/** Has other threads start what a pipeline will need, while this one reads the request. */
final class Preload {
  private Preload() {}

  static <T> CompletableFuture<T> start(Supplier<T> task) {
    return CompletableFuture.supplyAsync(
        task,
        work -> {
          Thread thread = new Thread(work, "preload");
          thread.setDaemon(true);
          thread.start();
        });
  }

  /**
   * The code generator of DoFns, protobuf and Jackson. A failure shows again where they are used.
   */
  static void libraries() {
    Future<?> unused =
        start(() ->
            List.of(
                DoFnInvokers.invokerFor(new EmptyFn()),
                ResourceHints.create(),
                new ObjectMapper()));
  }

  static final class EmptyFn extends DoFn<Void, Void> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process() {}
  }
}
