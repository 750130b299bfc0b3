package dev.rowmill.beam;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.pipeline.EmitRows;
import dev.rowmill.internal.pipeline.RowSchemas;
import dev.rowmill.internal.pipeline.RunnerLimits;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/**
 * Generates a table's rows, with a schema and in no particular order. They hold the values that the
 * command line writes for the same spec and seed, on any runner.
 *
 * <pre>{@code
 * Spec spec = Colspecs.parse(42, 1_000_000, List.of("l:1:1000:z:0", "s:12:500:u:10"));
 * PCollection<Row> rows = pipeline.apply(GenerateRows.from(spec));
 * }</pre>
 *
 * <p>A field is nullable only if its column has nulls. The counter {@code rowmill:rows} counts
 * rows.
 */
public final class GenerateRows extends PTransform<PBegin, PCollection<Row>> {
  private static final long serialVersionUID = 1;

  private final TableSlice slice;
  private final MappingPlanner mapping;

  private GenerateRows(TableSlice slice, MappingPlanner mapping) {
    this.slice = slice;
    this.mapping = mapping;
  }

  /** All rows of a spec's only table. */
  public static GenerateRows from(Spec spec) {
    return from(Selection.of(spec));
  }

  /** One table of several, or a range of its rows. */
  public static GenerateRows from(Selection selection) {
    return new GenerateRows(TableSlice.of(selection), MappingPlanner.DEFAULT);
  }

  /** How keys become values: by default each column's best way. It changes no value. */
  public GenerateRows withMapping(MappingStrategy strategy) {
    return new GenerateRows(slice, new MappingPlanner(strategy, mapping.budgetBytes()));
  }

  /** The memory that all side inputs may take in a worker; 512 MB by default. */
  public GenerateRows withMappingMemory(long bytes) {
    return new GenerateRows(slice, new MappingPlanner(mapping.strategy(), bytes));
  }

  /** The schema of the rows. */
  public Schema schema() {
    return RowSchemas.of(slice);
  }

  @Override
  public PCollection<Row> expand(PBegin begin) {
    return begin.apply(
        new EmitRows(
            slice,
            mapping.choose(
                List.of(slice),
                new RunnerLimits(begin.getPipeline().getOptions()).sideInputCopies())));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    describe(List.of(slice), builder);
  }

  static void describe(List<TableSlice> tables, DisplayData.Builder builder) {
    builder
        .add(
            DisplayData.item(
                "table", tables.stream().map(TableSlice::name).collect(Collectors.joining(", "))))
        .add(DisplayData.item("seed", tables.get(0).seed()))
        .add(DisplayData.item("rows", TableSlice.rowsOf(tables)))
        .addIfNotDefault(DisplayData.item("firstRow", tables.get(0).rows().from()), 0L);
  }
}
