package dev.rowmill.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Spec;
import java.io.IOException;
import java.sql.Timestamp;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.splittabledofn.ManualWatermarkEstimator;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.transforms.splittabledofn.WatermarkEstimators;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An unbounded splittable DoFn over a table with a rate. Its shards take blocks of rows in turn,
 * and a checkpoint is the number of a shard's next block.
 */
public final class EmitStream extends PTransform<PBegin, PCollection<Row>> {
  private static final long serialVersionUID = 1;

  /** A block has the rows of about this long, and waits for the last of them. */
  private static final long BLOCK_MICROS = 10_000;

  private static final long MAX_BLOCK_ROWS = 1024;

  private final TableSlice slice;
  private final List<MappingTable> held;
  private final int shards;
  private final long watermarkDelayMicros;

  /** The slice's spec must have a start. */
  public EmitStream(
      TableSlice slice, List<MappingTable> held, int shards, long watermarkDelayMicros) {
    this.slice = slice;
    this.held = held;
    this.shards = shards;
    this.watermarkDelayMicros = watermarkDelayMicros;
  }

  @Override
  public PCollection<Row> expand(PBegin begin) {
    new RunnerLimits(begin.getPipeline().getOptions()).checkRunsStreams();
    FlinkSources.keepFor(
        slice.isEndless() ? Long.MAX_VALUE : millisToLastRow(), begin.getPipeline().getOptions());
    Schema schema = RowSchemas.of(slice);
    return begin
        .apply("Start", Impulse.create())
        .apply("Shards", ParDo.of(new ShardsFn(shards)))
        .apply(
            "Rows",
            ParDo.of(
                new RowsFn(
                    this, new RowEmitter(slice, schema, MappingSideInput.builtInPlace(held)))))
        .setRowSchema(schema);
  }

  private long millisToLastRow() {
    Spec spec = slice.spec().spec();
    long last =
        slice.rows().count() == 0
            ? 0
            : Timeline.of(spec, slice.name()).orElseThrow().timeOf(slice.rows().to() - 1);
    return requireNonNull(spec.start()).toEpochMilli() + last / 1000 - System.currentTimeMillis();
  }

  static final class ShardsFn extends DoFn<byte[], Integer> {
    private static final long serialVersionUID = 1;
    private final int shards;

    ShardsFn(int shards) {
      this.shards = shards;
    }

    @ProcessElement
    public void process(OutputReceiver<Integer> out) {
      IntStream.range(0, shards).forEach(out::output);
    }
  }

  @DoFn.UnboundedPerElement
  static final class RowsFn extends DoFn<Integer, Row> {
    private static final long serialVersionUID = 1;

    private final TableSlice slice;
    private final RowEmitter emitter;
    private final int shards;
    private final long watermarkDelayMicros;
    private final long startMicros;
    private final long blockRows;
    private transient @Nullable Timeline timeline;

    RowsFn(EmitStream stream, RowEmitter emitter) {
      slice = stream.slice;
      shards = stream.shards;
      watermarkDelayMicros = stream.watermarkDelayMicros;
      this.emitter = emitter;
      startMicros = Times.micros(requireNonNull(slice.spec().spec().start()));
      blockRows = Math.max(1, Math.min(MAX_BLOCK_ROWS, timeline().rowsBefore(BLOCK_MICROS)));
    }

    @GetInitialRestriction
    public OffsetRange turns(@Element Integer shard) {
      long blocks = Math.floorDiv(slice.rows().count() - 1, blockRows) + 1;
      return new OffsetRange(0, Math.floorDiv(blocks - shard - 1, shards) + 1);
    }

    @GetInitialWatermarkEstimatorState
    public Instant firstWatermark(@Timestamp Instant ofShard) {
      return ofShard;
    }

    @NewWatermarkEstimator
    public WatermarkEstimators.Manual watermarks(@WatermarkEstimatorState Instant last) {
      return new WatermarkEstimators.Manual(last);
    }

    @ProcessElement
    public ProcessContinuation process(
        ProcessContext context,
        RestrictionTracker<OffsetRange, Long> tracker,
        ManualWatermarkEstimator<Instant> watermark)
        throws IOException {
      OffsetRange turns = tracker.currentRestriction();
      for (long turn = turns.getFrom(); turn < turns.getTo(); turn++) {
        RowRange block =
            slice
                .rows()
                .take(
                    slice.rows().from() + (turn * shards + context.element()) * blockRows,
                    blockRows);
        // A duplicate has the time of the row that it repeats, and is not late for that.
        watermark.setWatermark(
            instant(
                timeline().timeOf(slice.table().duplicates().earliestSource(block.from()))
                    - watermarkDelayMicros));
        Instant due = instant(timeline().timeOf(block.to() - 1));
        long wait = due.getMillis() - System.currentTimeMillis();
        if (wait > 0) {
          return ProcessContinuation.resume().withResumeDelay(Duration.millis(wait));
        }
        if (!tracker.tryClaim(turn)) {
          break;
        }
        emitter.emit(block, Map.of(), due, context);
      }
      return ProcessContinuation.stop();
    }

    private Instant instant(long micros) {
      return Instant.ofEpochMilli(Math.floorDiv(startMicros + micros, 1000));
    }

    private Timeline timeline() {
      if (timeline == null) {
        timeline = Timeline.of(slice.spec().spec(), slice.name()).orElseThrow();
      }
      return timeline;
    }
  }
}
