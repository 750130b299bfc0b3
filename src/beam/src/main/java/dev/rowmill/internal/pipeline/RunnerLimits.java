package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.spec.BadRequestException;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;

/** What the pipeline must know of its runner to stay within time and memory. */
public final class RunnerLimits {
  /** DirectRunner's time grows with the square of the restrictions. */
  private static final int MAX_DIRECT_RESTRICTIONS = 512;

  /** The rest of the heap is for the blocks being made, and for the collector to work in. */
  private static final double DIRECT_HEAP_SHARE = 0.5;

  private final boolean direct;
  private final boolean spark;

  public RunnerLimits(PipelineOptions options) {
    direct = options.getRunner().getSimpleName().equals("DirectRunner");
    spark = options.getRunner().getSimpleName().contains("Spark");
  }

  /**
   * Flink and Spark hold a side input serialised and decoded, and Spark also as it collected it.
   */
  public int sideInputCopies() {
    return direct ? 1 : 4;
  }

  /** Whether the runner holds all that a step outputs, and splits work by itself as it goes. */
  boolean isDirect() {
    return direct;
  }

  int maxRestrictions() {
    return direct ? MAX_DIRECT_RESTRICTIONS : Integer.MAX_VALUE;
  }

  void checkRunsStreams() {
    if (spark) {
      throw new BadRequestException(
          "Beam's runner for Spark has no unbounded splittable DoFn; give the table an end with Selection.withSpan, or send it to Kafka with the command line");
    }
  }

  /** DirectRunner cannot spill. */
  void checkFits(JoinLayout join, List<MappingTable> held) {
    double needed = (join.shuffledBytes() + Mappings.bytesOf(held)) / DIRECT_HEAP_SHARE;
    long heap = Runtime.getRuntime().maxMemory();
    if (direct && needed > heap) {
      throw new BadRequestException(
          "DirectRunner would need a heap of up to %s for the join to %s, but has %s; add --runner=FlinkRunner, which runs here too and spills to disk"
              .formatted(
                  Quantities.formatBytes(needed),
                  join.pagings().get(0).table().name(),
                  Quantities.formatBytes((double) heap)));
    }
  }
}
