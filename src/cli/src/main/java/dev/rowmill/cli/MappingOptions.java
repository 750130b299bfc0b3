package dev.rowmill.cli;

import dev.rowmill.internal.job.Planner;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.pipeline.RunnerLimits;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.MappingStrategy;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how keys become values. */
final class MappingOptions {
  @Option(
      names = "--mapping",
      paramLabel = "HOW",
      converter = Converters.Mapping.class,
      completionCandidates = Converters.Mapping.class,
      description =
          "How keys become values: auto (default), side-input (tables in memory), join (for a folder) or computed. The data is the same.")
  private MappingStrategy strategy = MappingStrategy.AUTO;

  @Option(
      names = "--mapping-memory",
      paramLabel = "SIZE",
      converter = Converters.Bytes.class,
      description =
          "Memory for all mapping tables. Default: a third of the heap; on a cluster, 512MB.")
  private @Nullable Long budgetBytes;

  boolean forcesJoin() {
    return strategy == MappingStrategy.JOIN;
  }

  /** For a job on a runner with these options, or else on this JVM's threads. */
  Planner planner(@Nullable BeamOptions beam) {
    boolean inThisJvm = beam == null || beam.isEmbedded();
    if (strategy == MappingStrategy.COMPUTED && budgetBytes != null) {
      throw new BadRequestException(
          "--mapping computed builds no tables; leave out --mapping-memory");
    }
    long heap = Runtime.getRuntime().maxMemory();
    long defaultBudget = inThisJvm ? heap / 3 : MappingPlanner.DEFAULT.budgetBytes();
    if (inThisJvm && budgetBytes != null && budgetBytes > heap) {
      throw new BadRequestException(
          "--mapping-memory is more than Java's heap of "
              + Quantities.formatBytes((double) heap)
              + "; raise that, as with JAVA_OPTS=-Xmx32g");
    }
    return new Planner(
        new MappingPlanner(strategy, budgetBytes != null ? budgetBytes : defaultBudget),
        beam == null ? 1 : new RunnerLimits(beam.options()).sideInputCopies(),
        switch (strategy) {
          case SIDE_INPUT -> "; raise --mapping-memory, or use --mapping auto";
          case AUTO -> "; raise --mapping-memory";
          case JOIN, COMPUTED -> "; use --mapping auto";
        });
  }
}
