package dev.rowmill.bench;

import dev.rowmill.beam.GenerateRows;
import dev.rowmill.cli.Engine;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SimpleFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.RandomGeneratorFactory;
import org.jspecify.annotations.Nullable;

/** A pipeline that makes the skewed workload as rows and counts them, with Rowmill or by hand. */
public final class EmbeddingJob {
  static final String ROWMILL = "GenerateRows";
  static final String BY_HAND = "GenerateSequence + MapElements";

  static final String UNBOUNDED = ROWMILL + ", unbounded";
  static final String BY_HAND_STREAMING = BY_HAND + ", streaming";

  private static final AtomicLong COUNTED = new AtomicLong();

  private EmbeddingJob() {}

  /** Takes the source, the row count and the runner. */
  public static void main(String[] args) throws IOException {
    long rows = Long.parseLong(args[1]);
    PipelineOptions options =
        PipelineOptionsFactory.fromArgs(
                "--runner=" + args[2], "--streaming=" + args[0].equals(BY_HAND_STREAMING))
            .create();
    // Both sources get the command line's settings: all cores, loopback, and none of DirectRunner's
    // checks.
    ServiceLoader.load(Engine.class)
        .findFirst()
        .orElseThrow()
        .tune(options, Set.of("useDataStreamForBatch"), new Engine.Load(1, 0, 0));
    Pipeline pipeline = Pipeline.create(options);
    Selection selection =
        args[0].endsWith(".yaml")
            ? Selection.of(SpecFile.read(args[0]).spec(), Shape.TABLE)
            : Workload.SKEWED.selection();
    GenerateRows rowmill =
        args[0].equals(UNBOUNDED)
            ? unbounded(selection, rows)
            : GenerateRows.from(selection.withRows(new RowRange(0, rows)));
    PCollection<Row> table =
        !args[0].startsWith(BY_HAND)
            ? pipeline.apply(rowmill)
            : pipeline
                .apply(GenerateSequence.from(0).to(rows))
                .apply(MapElements.via(new ByHandFn(rowmill.schema())))
                .setRowSchema(rowmill.schema());
    table.apply(ParDo.of(new CountFn()));
    pipeline.run().waitUntilFinish();
    if (COUNTED.get() != rows) {
      throw new IllegalStateException("counted " + COUNTED + " rows");
    }
  }

  /** Its start has long passed, so no row waits. */
  private static GenerateRows unbounded(Selection finite, long rows) {
    Spec spec =
        finite
            .spec()
            .withTable(finite.table().withRate(BigDecimal.valueOf(1_000_000)).withoutEnd())
            .withStart(Instant.EPOCH);
    return GenerateRows.from(Selection.of(spec).withRows(new RowRange(0, rows)))
        .withShards(4 * Runtime.getRuntime().availableProcessors());
  }

  static final class CountFn extends DoFn<Row, Void> {
    private static final long serialVersionUID = 1;

    private long count;

    @ProcessElement
    public void process(ProcessContext context) {
      count += context.element().getFieldCount() > 0 ? 1 : 0;
    }

    @FinishBundle
    public void finish() {
      COUNTED.addAndGet(count);
      count = 0;
    }
  }

  /** What one would write without Rowmill. */
  static final class ByHandFn extends SimpleFunction<Long, Row> {
    private static final long serialVersionUID = 1;

    private final Schema schema;
    private final Random random = new Random();
    private transient ZipfDistribution @Nullable [] zipf;

    ByHandFn(Schema schema) {
      this.schema = schema;
    }

    @Override
    public Row apply(Long row) {
      if (zipf == null) {
        zipf =
            IntStream.of(1_600_000, 20, 1_800_000, 1_000_000, 86_400, 100_000)
                .mapToObj(keys ->
                    new ZipfDistribution(
                        RandomGeneratorFactory.createRandomGenerator(random), keys, 1))
                .toArray(ZipfDistribution[]::new);
      }
      return Row.withSchema(schema)
          .addValue(random.nextInt(100) < 7 ? null : letters(zipf[0].sample(), 14, 25))
          .addValue(random.nextInt(2))
          .addValue(zipf[1].sample() - 1)
          .addValue(random.nextInt(100) < 20 ? null : letters(zipf[2].sample(), 7, 12))
          .addValue(zipf[3].sample() - 1L)
          .addValue(zipf[4].sample() - 1L)
          .addValue(
              random.nextInt(100) < 5 ? null : new Random(zipf[5].sample()).nextDouble() * 0x1p31)
          .build();
    }

    private static String letters(int key, int shortest, int longest) {
      Random ofKey = new Random(key);
      char[] letters = new char[ofKey.nextInt(shortest, longest + 1)];
      for (int i = 0; i < letters.length; i++) {
        letters[i] = (char) ('a' + ofKey.nextInt(26));
      }
      return new String(letters);
    }
  }
}
