package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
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

/** Shards, then a DoFn that outputs their rows with a schema. */
public final class EmitRows extends PTransform<PBegin, PCollection<Row>> {
  private static final long serialVersionUID = 1;

  /** Spark holds all that one call outputs, so a block is about this much heap. */
  private static final long BLOCK_BYTES = 16 << 20;

  private static final long OBJECT_BYTES = 48;

  /** A small table is still cut into enough blocks to spread evenly. */
  private static final long WANTED_BLOCKS = 256;

  private static final long MIN_BLOCK_ROWS = 1024;
  private static final int MAX_SHARDS = 4096;

  private final TableSlice slice;
  private final Mappings mappings;

  public EmitRows(TableSlice slice, Mappings mappings) {
    this.slice = slice;
    this.mappings = mappings;
  }

  @Override
  public PCollection<Row> expand(PBegin begin) {
    RunnerLimits limits = new RunnerLimits(begin.getPipeline().getOptions());
    long rowBytes =
        OBJECT_BYTES * 2
            + slice.columns().values().stream()
                .mapToLong(column -> column.maxBytes() + OBJECT_BYTES * maxObjects(column))
                .sum();
    long mostRows = Math.max(1, BLOCK_BYTES / rowBytes);
    Schema schema = RowSchemas.of(slice);
    MappingSideInput held = MappingSideInput.build(begin, mappings.held());
    RowEmitter emitter = new RowEmitter(slice, schema, held);
    PCollection<byte[]> start = begin.apply("Start", Impulse.create());
    return (mappings.joined().isEmpty()
            ? generated(start, mostRows, emitter, held, limits)
            : joined(start, mostRows, emitter, held, limits))
        .setRowSchema(schema);
  }

  private PCollection<Row> generated(
      PCollection<byte[]> start,
      long mostRows,
      RowEmitter emitter,
      MappingSideInput held,
      RunnerLimits limits) {
    long rows = slice.rows().count();
    // DirectRunner would make every block before it consumed one. Left whole, a shard pauses at the
    // runner's checkpoints instead, and the next steps catch up.
    boolean paced = limits.isDirect();
    long blockRows =
        Math.min(mostRows, paced ? MIN_BLOCK_ROWS : Math.max(MIN_BLOCK_ROWS, rows / WANTED_BLOCKS));
    long shards =
        paced
            ? Math.min(Runtime.getRuntime().availableProcessors(), rows / blockRows + 1)
            : Math.min(MAX_SHARDS, rows / blockRows / WANTED_BLOCKS + 1);
    return start
        .apply("Shards", ParDo.of(new ShardsFn(slice.rows(), (int) shards)))
        .setCoder(OffsetRange.Coder.of())
        .apply(
            "Rows", ParDo.of(new RowsFn(emitter, blockRows, paced)).withSideInputs(held.views()));
  }

  /** A block is a part of the join. */
  private PCollection<Row> joined(
      PCollection<byte[]> start,
      long mostRows,
      RowEmitter emitter,
      MappingSideInput held,
      RunnerLimits limits) {
    PartCounts counts = new PartCounts(1, 1).withRowsAtMost(slice.rows().count(), mostRows);
    PartLayout blocks = new PartLayout(List.of(new PartLayout.TableParts(slice, counts)));
    List<TableSlice> tables = List.of(slice);
    JoinLayout join =
        new JoinLayout(
            JoinLayout.fit(blocks, tables, mappings.joined(), JoinLayout.Limits.DEFAULT),
            tables,
            mappings.joined(),
            JoinLayout.Limits.DEFAULT);
    limits.checkFits(join, mappings.held());
    return start
        .apply("Shards", ParDo.of(new BlocksFn(join.layout())))
        .setCoder(ShardFn.SHARD_CODER)
        .apply("Join", new JoinParts(join, held))
        .apply("Rows", ParDo.of(new JoinedRowsFn(emitter, join)).withSideInputs(held.views()));
  }

  private static long maxObjects(Vector vector) {
    if (vector instanceof StructVector struct) {
      return 2 + struct.fields().values().stream().mapToLong(EmitRows::maxObjects).sum();
    }
    return vector instanceof ListVector list
        ? 1 + list.size().max() * (2 + maxObjects(list.elements()))
        : 1;
  }

  /** Outputs the rows of each shard that has any. */
  static final class ShardsFn extends DoFn<byte[], OffsetRange> {
    private static final long serialVersionUID = 1;

    private final RowRange rows;
    private final int shards;

    ShardsFn(RowRange rows, int shards) {
      this.rows = rows;
      this.shards = shards;
    }

    @ProcessElement
    public void process(OutputReceiver<OffsetRange> out) {
      for (int shard = 0; shard < shards; shard++) {
        RowRange piece = rows.piece(shard, shards);
        if (piece.count() > 0) {
          out.output(new OffsetRange(piece.from(), piece.to()));
        }
      }
    }
  }

  /** One claim is one block of a shard's rows. */
  static final class RowsFn extends RangeFn<OffsetRange, Row> {
    private static final long serialVersionUID = 1;

    private final RowEmitter emitter;
    private final long blockRows;

    RowsFn(RowEmitter emitter, long blockRows, boolean paced) {
      super(paced ? 1 : SINGLE_UNITS);
      this.emitter = emitter;
      this.blockRows = blockRows;
    }

    @GetInitialRestriction
    public OffsetRange blocks(@Element OffsetRange shard) {
      return new OffsetRange(0, (shard.getTo() - shard.getFrom() - 1) / blockRows + 1);
    }

    @ProcessElement
    public void process(ProcessContext context, RestrictionTracker<OffsetRange, Long> tracker)
        throws IOException {
      RowRange shard = new RowRange(context.element().getFrom(), context.element().getTo());
      for (long block = tracker.currentRestriction().getFrom(); tracker.tryClaim(block); block++) {
        emitter.emit(shard.take(shard.from() + block * blockRows, blockRows), Map.of(), context);
      }
    }
  }

  static final class BlocksFn extends DoFn<byte[], KV<OffsetRange, byte[]>> {
    private static final long serialVersionUID = 1;

    private final PartLayout blocks;

    BlocksFn(PartLayout blocks) {
      this.blocks = blocks;
    }

    @ProcessElement
    public void process(OutputReceiver<KV<OffsetRange, byte[]>> out) {
      ShardFn.shards(blocks.shardStarts(), 1, new BitSet()).forEach(out::output);
    }
  }

  static final class JoinedRowsFn extends JoinedPartFn<Row> {
    private static final long serialVersionUID = 1;

    private final RowEmitter emitter;
    private final PartLayout blocks;

    JoinedRowsFn(RowEmitter emitter, JoinLayout join) {
      super(join);
      this.emitter = emitter;
      blocks = join.layout();
    }

    /** The join leaves a part at the end of time, and its rows go back to their clock's. */
    @Override
    @SuppressWarnings("deprecation")
    public org.joda.time.Duration getAllowedTimestampSkew() {
      return org.joda.time.Duration.millis(Long.MAX_VALUE);
    }

    @Override
    void generate(int part, Map<MappingTable, Lookup> lookups, ProcessContext context)
        throws IOException {
      emitter.emit(blocks.part(part).rows(), lookups, context);
    }
  }
}
