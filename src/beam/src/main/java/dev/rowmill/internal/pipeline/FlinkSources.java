package dev.rowmill.internal.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Keeps Flink's sources running while a stream lasts. Without checkpoints Beam stops them at once,
 * and a splittable DoFn behind one then spins, and sends no watermark until its end.
 */
final class FlinkSources {
  private static final String OPTIONS = "org.apache.beam.runners.flink.FlinkPipelineOptions";
  private static final long UNSET = -1;

  private FlinkSources() {}

  /** Does nothing on another runner. It goes by reflection, since this module knows no runner. */
  static void keepFor(long millis, PipelineOptions options) {
    if (!options.getRunner().getSimpleName().contains("Flink")) {
      return;
    }
    try {
      Class<? extends PipelineOptions> type =
          Class.forName(OPTIONS, true, options.getRunner().getClassLoader())
              .asSubclass(PipelineOptions.class);
      PipelineOptions flink = options.as(type);
      long idle =
          (Long) requireNonNull(type.getMethod("getShutdownSourcesAfterIdleMs").invoke(flink));
      boolean isForEver =
          idle == UNSET
              && !Objects.equals(type.getMethod("getCheckpointingInterval").invoke(flink), UNSET);
      if (!isForEver && millis > idle) {
        type.getMethod("setShutdownSourcesAfterIdleMs", Long.class).invoke(flink, millis);
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this release of Beam has other options for Flink", e);
    }
  }
}
