package dev.rowmill.beam;

import dev.rowmill.mapping.MappingPlanner;
import dev.rowmill.pipeline.EmitRows;
import dev.rowmill.pipeline.RowSchemas;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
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

  private final Selection selection;
  private final MappingPlanner mapping;

  private GenerateRows(Selection selection, MappingPlanner mapping) {
    this.selection = selection;
    this.mapping = mapping;
  }

  /** All rows of a spec's only table. */
  public static GenerateRows from(Spec spec) {
    return from(Selection.of(spec));
  }

  /** One table of several, or a range of its rows. */
  public static GenerateRows from(Selection selection) {
    return new GenerateRows(selection, MappingPlanner.DEFAULT);
  }

  /** Which columns read side inputs, and how much memory those may take. Changes no value. */
  public GenerateRows withMapping(MappingPlanner mapping) {
    return new GenerateRows(selection, mapping);
  }

  /** The schema of the rows. */
  public Schema schema() {
    return RowSchemas.of(selection.table());
  }

  @Override
  public PCollection<Row> expand(PBegin begin) {
    return begin.apply(new EmitRows(selection, mapping.choose(selection)));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    describe(selection, builder);
  }

  static void describe(Selection selection, DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("table", selection.tableName()))
        .add(DisplayData.item("seed", selection.spec().seed()))
        .add(DisplayData.item("rows", selection.rows().count()))
        .addIfNotDefault(DisplayData.item("firstRow", selection.rows().from()), 0L);
  }
}
