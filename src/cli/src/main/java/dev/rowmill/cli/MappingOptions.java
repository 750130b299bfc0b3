package dev.rowmill.cli;

import dev.rowmill.mapping.MappingPlanner;
import dev.rowmill.mapping.MappingStrategy;
import dev.rowmill.mapping.MappingTable;
import dev.rowmill.spec.BadRequestException;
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
      description =
          "How strings, floats and doubles get their values: auto (default), side-input (from tables in memory) or computed. The data is the same.")
  private MappingStrategy strategy = MappingStrategy.AUTO;

  @Option(
      names = "--mapping-memory",
      paramLabel = "SIZE",
      converter = Converters.Bytes.class,
      description =
          "Memory for all mapping tables. Default: a third of the heap; on a cluster, 512MB.")
  private @Nullable Long budgetBytes;

  List<MappingTable> tables(Selection selection, boolean inThisJvm) {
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
    MappingPlanner planner =
        new MappingPlanner(strategy, budgetBytes != null ? budgetBytes : defaultBudget);
    try {
      return planner.choose(selection);
    } catch (BadRequestException e) {
      throw new BadRequestException(
          e.getMessage() + "; raise --mapping-memory, or use --mapping auto");
    }
  }
}
