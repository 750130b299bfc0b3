package dev.rowmill.cli;

import dev.rowmill.mapping.MappingPlanner;
import dev.rowmill.mapping.MappingStrategy;
import dev.rowmill.mapping.MappingTable;
import dev.rowmill.spec.BadRequestException;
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
    long defaultBudget =
        inThisJvm ? Runtime.getRuntime().maxMemory() / 3 : MappingPlanner.DEFAULT.budgetBytes();
    try {
      return new MappingPlanner(strategy, budgetBytes != null ? budgetBytes : defaultBudget)
          .choose(selection);
    } catch (BadRequestException e) {
      throw new BadRequestException(
          e.getMessage() + "; raise --mapping-memory, or use --mapping auto");
    }
  }
}
