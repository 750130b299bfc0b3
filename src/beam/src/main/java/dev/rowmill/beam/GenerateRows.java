package dev.rowmill.beam;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.pipeline.EmitRows;
import dev.rowmill.internal.pipeline.EmitStream;
import dev.rowmill.internal.pipeline.RowSchemas;
import dev.rowmill.internal.pipeline.RunnerLimits;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.stream.Pacing;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * Generates a table's rows, with a schema and in no particular order. They hold the values that the
 * command line writes for the same spec and seed, on any runner.
 *
 * <pre>{@code
 * Spec spec = Colspecs.parse(42, 1_000_000, List.of("l:1:1000:z:0", "s:12:500:u:10"));
 * PCollection<Row> rows = pipeline.apply(GenerateRows.from(spec));
 * }</pre>
 *
 * <p>A row of a table with a clock has its time as its timestamp. An endless table gives an
 * unbounded collection, as {@link #unbounded} tells.
 *
 * <p>A field is nullable only if its column has nulls. The counter {@code rowmill:rows} counts
 * rows.
 */
public final class GenerateRows extends PTransform<PBegin, PCollection<Row>> {
  private static final long serialVersionUID = 1;

  private static final int MAX_SHARDS = 4096;
  private static final long MAX_DELAY_MICROS = 1L << 58;

  private final TableSlice slice;
  private final MappingPlanner mapping;

  /** Null for a bounded collection. */
  private final @Nullable Unbounded unbounded;

  private record Unbounded(int shards, Duration watermarkDelay) implements Serializable {
    static final Unbounded DEFAULT = new Unbounded(1, Duration.ZERO);
  }

  private GenerateRows(TableSlice slice, MappingPlanner mapping, @Nullable Unbounded unbounded) {
    this.slice = slice;
    this.mapping = mapping;
    this.unbounded = unbounded;
  }

  /** All rows of a spec's only table. */
  public static GenerateRows from(Spec spec) {
    return from(Selection.of(spec));
  }

  /** One table of several, or a range of its rows. */
  public static GenerateRows from(Selection selection) {
    TableSlice slice = TableSlice.of(selection);
    return new GenerateRows(
        slice, MappingPlanner.DEFAULT, slice.isEndless() ? Unbounded.DEFAULT : null);
  }

  /**
   * An unbounded collection, also of a table that has a rate and ends. No row comes before its
   * time, and those whose time has passed come at full speed. A spec with no start starts when the
   * transform is applied. The watermark is the time of the rows that are not late.
   */
  public GenerateRows unbounded() {
    return new GenerateRows(slice, mapping, settings());
  }

  /** As {@link #unbounded}, with rows from that many workers at once; 1 by default. */
  public GenerateRows withShards(int shards) {
    Checks.range("shards", shards, 1, MAX_SHARDS);
    return new GenerateRows(slice, mapping, new Unbounded(shards, settings().watermarkDelay()));
  }

  /**
   * As {@link #unbounded}, with the watermark held back. With the max of {@code late}, no row is
   * behind it.
   */
  public GenerateRows withWatermarkDelay(Duration delay) {
    Checks.range(
        "the watermark's delay in microseconds", Timeline.micros(delay), 0, MAX_DELAY_MICROS);
    return new GenerateRows(slice, mapping, new Unbounded(settings().shards(), delay));
  }

  /** How keys become values: by default each column's best way. It changes no value. */
  public GenerateRows withMapping(MappingStrategy strategy) {
    return new GenerateRows(slice, new MappingPlanner(strategy, mapping.budgetBytes()), unbounded);
  }

  /** The memory that all side inputs may take in a worker; 512 MB by default. */
  public GenerateRows withMappingMemory(long bytes) {
    return new GenerateRows(slice, new MappingPlanner(mapping.strategy(), bytes), unbounded);
  }

  /** The schema of the rows. */
  public Schema schema() {
    return RowSchemas.of(slice);
  }

  @Override
  public PCollection<Row> expand(PBegin begin) {
    if (unbounded != null) {
      return begin.apply(stream(unbounded));
    }
    slice.checkStart("give the spec one, with withStart");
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

  private Unbounded settings() {
    return Objects.requireNonNullElse(unbounded, Unbounded.DEFAULT);
  }

  private EmitStream stream(Unbounded settings) {
    Spec spec = slice.spec().spec();
    if (Timeline.of(spec, slice.name()).isEmpty()) {
      throw new BadRequestException(
          "an unbounded collection needs a rate, and " + slice.name() + " has none");
    }
    TableSlice started =
        spec.start() != null
            ? slice
            : slice.withSpec(
                slice
                    .spec()
                    .withStart(
                        new Pacing(spec, true, true, Map.of()).startFromNow(List.of(slice))));
    Mappings mappings = mapping.choose(List.of(started), 1);
    if (!mappings.joined().isEmpty()) {
      throw new BadRequestException(
          "an unbounded collection cannot join "
              + mappings.joined().get(0).name()
              + "; raise withMappingMemory");
    }
    return new EmitStream(
        started, mappings.held(), settings.shards(), Timeline.micros(settings.watermarkDelay()));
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
