package dev.rowmill.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.beam.GenerateRows;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/** Puts an unbounded table's rows into windows of a second. Its workers must share this JVM. */
public final class WindowedClicks {

  public static final String SPEC =
      """
      start: 2024-06-01
      tables:
        clicks:
          rate: 500
          duplicates: 2%
          columns:
            id: {type: long, min: 0, sequence: true}
            at: {clock: true, late: {share: 5%, max: 1h}}
            city: {faker: address.city, cardinality: 20}
      """;

  public static final String RANGE = "1d:1d10s";

  private static final long RATE = 500;
  private static final long MEASURED_ROWS = 6 * RATE;
  private static final String ENOUGH = "enough rows were seen";

  /** The ids in one pane of a window, whose second counts from 1970. */
  public record Pane(long second, boolean isLate, List<Long> ids) {}

  private static final Queue<Pane> PANES = new ConcurrentLinkedQueue<>();

  /**
   * In a live run, the wall clock at id 0; and the first id that was due after the watermark began
   * to move.
   */
  private static volatile @Nullable Instant liveStart;

  private static final AtomicLong FIRST_MEASURED = new AtomicLong();

  private WindowedClicks() {}

  /** The panes of {@link #RANGE}. It saves the spec as clicks.yaml. */
  public static synchronized List<Pane> ofRange(
      Path dir, Duration watermarkDelay, String... options) throws IOException {
    liveStart = null;
    Selection span =
        Selection.of(spec(dir)).withSpan(Duration.ofDays(1), Duration.ofDays(1).plusSeconds(10));
    assertThat(
            windows(GenerateRows.from(span).withWatermarkDelay(watermarkDelay), options)
                .run()
                .waitUntilFinish())
        .isEqualTo(PipelineResult.State.DONE);
    return List.copyOf(PANES);
  }

  public static SortedMap<Long, Long> rowsBySecond(List<Pane> panes) {
    return panes.stream()
        .collect(
            Collectors.groupingBy(
                Pane::second, TreeMap::new, Collectors.summingLong(pane -> pane.ids().size())));
  }

  /**
   * Runs the endless table in real time, and asserts that 5% of its rows come behind the watermark,
   * to within five standard deviations.
   */
  public static synchronized void assertLateShare(Path dir, String... options) throws IOException {
    Instant start = Instant.now().minus(Duration.ofDays(1));
    liveStart = start;
    FIRST_MEASURED.set(0);
    Selection all = Selection.of(spec(dir).withStart(start));
    Pipeline pipeline =
        windows(
            GenerateRows.from(all.withRows(new RowRange(86_400 * RATE, all.rows().to()))), options);
    assertThatThrownBy(() -> pipeline.run().waitUntilFinish()).hasStackTraceContaining(ENOUGH);
    assertThat(
            PANES.stream()
                .filter(Pane::isLate)
                .flatMap(pane -> pane.ids().stream())
                .filter(
                    id -> id >= FIRST_MEASURED.get() && id < FIRST_MEASURED.get() + MEASURED_ROWS)
                .count())
        .isBetween(90L, 210L);
  }

  private static Spec spec(Path dir) throws IOException {
    return SpecFile.read(Files.writeString(dir.resolve("clicks.yaml"), SPEC).toString()).spec();
  }

  private static Pipeline windows(GenerateRows source, String... options) {
    PANES.clear();
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(options).create());
    PCollection<Row> rows = pipeline.apply(source);
    assertThat(rows.isBounded()).isEqualTo(PCollection.IsBounded.UNBOUNDED);
    rows.apply(
            MapElements.into(TypeDescriptors.longs())
                .via(row -> requireNonNull(row.getInt64("id"))))
        .apply(WithKeys.of(0))
        .apply(
            Window.<KV<Integer, Long>>into(
                    FixedWindows.of(org.joda.time.Duration.standardSeconds(1)))
                .triggering(
                    AfterWatermark.pastEndOfWindow()
                        .withLateFirings(AfterPane.elementCountAtLeast(1)))
                .withAllowedLateness(org.joda.time.Duration.standardHours(2))
                .discardingFiredPanes())
        .apply(GroupByKey.create())
        .apply(ParDo.of(new NoteFn()));
    return pipeline;
  }

  static final class NoteFn extends DoFn<KV<Integer, Iterable<Long>>, Void> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(ProcessContext context, BoundedWindow window) {
      List<Long> ids = new ArrayList<>();
      context.element().getValue().forEach(ids::add);
      boolean isLate = context.pane().getTiming() == PaneInfo.Timing.LATE;
      PANES.add(new Pane(window.maxTimestamp().getMillis() / 1000, isLate, ids));
      Instant start = liveStart;
      if (start != null && !isLate) {
        FIRST_MEASURED.compareAndSet(
            0, Duration.between(start, Instant.now()).toMillis() * RATE / 1000);
        if (ids.stream().anyMatch(id -> id > FIRST_MEASURED.get() + MEASURED_ROWS + 2 * RATE)) {
          throw new IllegalStateException(ENOUGH);
        }
      }
    }
  }
}
