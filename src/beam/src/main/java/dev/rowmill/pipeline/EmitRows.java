package dev.rowmill.pipeline;

import dev.rowmill.batch.Vector;
import dev.rowmill.generate.Batch;
import dev.rowmill.mapping.MappingTable;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.List;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Shards, then a splittable DoFn that outputs their rows with a schema. */
public final class EmitRows extends PTransform<PBegin, PCollection<Row>> {
  private static final long serialVersionUID = 1;

  /** Spark holds all that one call outputs, so a block is about this much heap. */
  private static final long BLOCK_BYTES = 16 << 20;

  private static final long OBJECT_BYTES = 48;

  /** A small table is still cut into enough blocks to spread evenly. */
  private static final long WANTED_BLOCKS = 256;

  private static final long MIN_BLOCK_ROWS = 1024;
  private static final int MAX_SHARDS = 4096;

  private final Selection selection;
  private final List<MappingTable> tables;

  public EmitRows(Selection selection, List<MappingTable> tables) {
    this.selection = selection;
    this.tables = tables;
  }

  @Override
  public PCollection<Row> expand(PBegin begin) {
    Table table = selection.table();
    long rows = selection.rows().count();
    long rowBytes =
        table.maxRowBytes()
            + OBJECT_BYTES
                * (2
                    + table.columns().stream()
                        .mapToLong(column -> maxObjects(column.values()))
                        .sum());
    // DirectRunner would make every block before it consumed one. Left whole, a shard pauses at the
    // runner's checkpoints instead, and the next steps catch up.
    boolean paced = RangeFn.isOnDirectRunner(begin);
    long blockRows =
        Math.max(
            1,
            Math.min(
                BLOCK_BYTES / rowBytes,
                paced ? MIN_BLOCK_ROWS : Math.max(MIN_BLOCK_ROWS, rows / WANTED_BLOCKS)));
    int shards =
        (int)
            (paced
                ? Math.min(Runtime.getRuntime().availableProcessors(), rows / blockRows + 1)
                : Math.min(MAX_SHARDS, rows / blockRows / WANTED_BLOCKS + 1));
    MappingSideInput mappings = MappingSideInput.build(begin, selection, tables);
    return begin
        .apply("Start", Impulse.create())
        .apply("Shards", ParDo.of(new ShardsFn(selection.rows(), shards)))
        .setCoder(KvCoder.of(VarLongCoder.of(), VarLongCoder.of()))
        .apply(
            "Rows",
            ParDo.of(new RowsFn(RowSchemas.of(table), blockRows, paced, mappings))
                .withSideInputs(mappings.views()))
        .setRowSchema(RowSchemas.of(table));
  }

  private static long maxObjects(Values values) {
    return values instanceof Values.Nested nested
        ? 1 + nested.size().max() * (1 + maxObjects(nested.element()))
        : 1;
  }

  /** Outputs the first row and the end of each shard that has rows. */
  static final class ShardsFn extends DoFn<byte[], KV<Long, Long>> {
    private static final long serialVersionUID = 1;

    private final RowRange rows;
    private final int shards;

    ShardsFn(RowRange rows, int shards) {
      this.rows = rows;
      this.shards = shards;
    }

    @ProcessElement
    public void process(OutputReceiver<KV<Long, Long>> out) {
      for (int shard = 0; shard < shards; shard++) {
        RowRange piece = rows.piece(shard, shards);
        if (piece.count() > 0) {
          out.output(KV.of(piece.from(), piece.to()));
        }
      }
    }
  }

  /** One claim is one block of a shard's rows. */
  static final class RowsFn extends RangeFn<KV<Long, Long>, Row> {
    private static final long serialVersionUID = 1;

    private final Schema schema;
    private final long blockRows;

    private final MappingSideInput mappings;
    private final RowCounters counters = new RowCounters();
    private transient @Nullable Batch batch;

    RowsFn(Schema schema, long blockRows, boolean paced, MappingSideInput mappings) {
      super(paced ? 1 : SINGLE_UNITS);
      this.schema = schema;
      this.blockRows = blockRows;
      this.mappings = mappings;
    }

    @GetInitialRestriction
    public OffsetRange blocks(@Element KV<Long, Long> shard) {
      return new OffsetRange(0, (shard.getValue() - shard.getKey() - 1) / blockRows + 1);
    }

    @ProcessElement
    public void process(ProcessContext context, RestrictionTracker<OffsetRange, Long> tracker) {
      if (batch == null) {
        batch = mappings.generator(context).newBatch();
      }
      RowRange shard = new RowRange(context.element().getKey(), context.element().getValue());
      for (long block = tracker.currentRestriction().getFrom(); tracker.tryClaim(block); block++) {
        RowRange rows = shard.take(shard.from() + block * blockRows, blockRows);
        emit(batch, rows, context);
        counters.addRows(rows.count());
      }
    }

    private void emit(Batch batch, RowRange rows, ProcessContext context) {
      Vector[] vectors = batch.vectors().toArray(new Vector[0]);
      for (long row = rows.from(); row < rows.to(); ) {
        int count = batch.fill(row, rows.to());
        for (int i = 0; i < count; i++) {
          @Nullable Object[] values = new Object[vectors.length];
          for (int column = 0; column < vectors.length; column++) {
            values[column] = vectors[column].get(i);
          }
          // The values fit the schema by construction, so they need none of the builder's checks.
          context.output(Row.withSchema(schema).attachValues(values));
        }
        row += count;
      }
    }
  }
}
