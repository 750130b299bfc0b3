package dev.rowmill.cli;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Colspecs;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that say which rows to make. */
final class DataOptions {
  @Parameters(paramLabel = "COLSPEC", description = "One for each column; see below.")
  private List<String> colspecs = new ArrayList<>();

  @Option(
      names = {"-r", "-rows", "--rows"},
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "Row count, such as 1000, 10M, 2.5B or 1e9.")
  private @Nullable Long rows;

  @Option(
      names = {"-e", "-seed", "--seed"},
      paramLabel = "SEED",
      description = "The same seed gives the same data. Default: a fresh one, which is printed.")
  private @Nullable Long seed;

  @Option(
      names = "--range",
      paramLabel = "FROM:TO",
      converter = Converters.Range.class,
      description = "Only rows FROM (included, counted from 0) to TO (excluded).")
  private @Nullable RowRange range;

  boolean hasSeed() {
    return seed != null;
  }

  /** The rows asked for, with the seed that was given or else this one. */
  Selection selection(long defaultSeed) {
    if (colspecs.isEmpty()) {
      throw new BadRequestException(
          "no columns; give a colspec for each, as in: rowmill -r 10 i:1:100:u:0 s:8:1000:z:5");
    }
    Spec spec =
        Colspecs.parse(seed != null ? seed : defaultSeed, rows != null ? rows : 0, colspecs);
    if (rows == null) {
      throw new BadRequestException("no row count; give one, as in -r 1000");
    }
    try {
      return new Selection(spec, Colspecs.TABLE, range != null ? range : new RowRange(0, rows));
    } catch (BadRequestException e) {
      throw e.in("--range");
    }
  }
}
