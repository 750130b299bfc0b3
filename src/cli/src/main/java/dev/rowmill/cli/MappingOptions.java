package dev.rowmill.cli;

import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.pipeline.RunnerLimits;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.Quantities;
import dev.rowmill.spec.Selection;
import java.util.List;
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

  /** One stream has no shuffle, so it holds every table that it does not compute. */
  List<MappingTable> forStream(Request request) {
    if (forcesJoin()) {
      throw new BadRequestException(
          "--mapping join needs a runner, which writes a folder; add -m or --runner");
    }
    Mappings mappings = choose(request.selections(), null);
    if (!mappings.joined().isEmpty()) {
      MappingTable table = mappings.joined().get(0);
      throw new BadRequestException(
          "one stream must hold "
              + table.name()
              + " ("
              + Quantities.formatBytes(table.bytes())
              + ") in memory, and --mapping-memory has no room for it; add --runner=FlinkRunner to write a folder with a join, which spills to disk");
    }
    return mappings.held();
  }

  boolean forcesJoin() {
    return strategy == MappingStrategy.JOIN;
  }

  /** How many copies of a held table are in a worker's memory, with a runner or without. */
  static int copies(@Nullable BeamOptions beam) {
    return beam == null ? 1 : new RunnerLimits(beam.options()).sideInputCopies();
  }

  MappingPlanner planner(@Nullable BeamOptions beam) {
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
    return new MappingPlanner(strategy, budgetBytes != null ? budgetBytes : defaultBudget);
  }

  Mappings choose(List<Selection> selections, @Nullable BeamOptions beam) {
    MappingPlanner planner = planner(beam);
    try {
      return planner.choose(selections, copies(beam));
    } catch (BadRequestException e) {
      throw new BadRequestException(
          e.getMessage()
              + (switch (strategy) {
                case SIDE_INPUT -> "; raise --mapping-memory, or use --mapping auto";
                case AUTO -> "; raise --mapping-memory";
                case JOIN, COMPUTED -> "; use --mapping auto";
              }));
    }
  }
}
