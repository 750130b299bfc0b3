package dev.rowmill.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.beam.GenerateRows;
import dev.rowmill.contract.Program;
import dev.rowmill.contract.WindowedClicks;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code GenerateRows} of an endless table on Flink. */
@Tag("slow")
class FlinkStreamIT {
  private static final String FLINK =
      "--runner=FlinkRunner --parallelism=2 --flinkConfDir=src/test/resources/loopback";

  private static final AtomicBoolean CHECKPOINTED = new AtomicBoolean();
  private static final AtomicLong FAILED_AT = new AtomicLong(-1);
  private static final AtomicLong RESTORED_AT = new AtomicLong(-1);

  @TempDir Path dir;

  @Test
  @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void theLateRowsAreBehindAWatermarkThatMovesWithoutCheckpoints() throws Exception {
    WindowedClicks.assertLateShare(dir, FLINK.split(" "));
  }

  @Test
  void windowedCountsAreThoseOfTheBackfill() throws Exception {
    assertThat(
            WindowedClicks.rowsBySecond(
                WindowedClicks.ofRange(dir, Duration.ZERO, FLINK.split(" "))))
        .isEqualTo(
            Program.rowmill(dir, "clicks.yaml --no-header --range " + WindowedClicks.RANGE)
                .succeeded()
                .out()
                .lines()
                .collect(
                    Collectors.groupingBy(
                        row -> Instant.parse(row.split(",", -1)[1]).getEpochSecond(),
                        Collectors.counting())));
  }

  @Test
  void aJobRestoredFromACheckpointLosesAndRepeatsNothing() {
    Table table =
        Table.endless(
            "t",
            BigDecimal.valueOf(1000),
            List.of(new Column("n", new Values.Expression("row_number()"), 0)));
    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(
                    (FLINK
                            + " --checkpointingInterval=300 --numberOfExecutionRetries=1 --executionRetryDelay=0")
                        .split(" "))
                .create());
    pipeline
        .apply(GenerateRows.from(Spec.of(1, table)))
        .apply(WithKeys.of(0))
        .apply(ParDo.of(new ExpectNextFn()));

    assertThatThrownBy(() -> pipeline.run().waitUntilFinish())
        .hasStackTraceContaining("2,000 rows after the failure were right");
    assertThat(RESTORED_AT.get()).isBetween(2L, FAILED_AT.get());
  }

  /**
   * Keeps the last row's number in Flink's state. It fails once after a checkpoint, and again to
   * end the job.
   */
  static final class ExpectNextFn extends DoFn<KV<Integer, Row>, Void> {
    private static final long serialVersionUID = 1;

    @StateId("last")
    final StateSpec<ValueState<Long>> last = StateSpecs.value();

    private transient boolean hasSeenARow;

    @ProcessElement
    public void process(
        ProcessContext context, @StateId("last") ValueState<Long> state, BundleFinalizer bundle) {
      long row = context.element().getValue().getInt64(0);
      if (FAILED_AT.get() >= 0 && !hasSeenARow) {
        RESTORED_AT.set(row);
      }
      hasSeenARow = true;
      if (row != Objects.requireNonNullElse(state.read(), 0L) + 1) {
        RESTORED_AT.set(-2);
        throw new IllegalStateException(row + " came after " + state.read());
      }
      state.write(row);
      bundle.afterBundleCommit(
          org.joda.time.Instant.now().plus(org.joda.time.Duration.standardMinutes(10)),
          () -> CHECKPOINTED.set(true));
      if (CHECKPOINTED.get() && FAILED_AT.compareAndSet(-1, row)) {
        throw new IllegalStateException("the planned failure");
      }
      if (FAILED_AT.get() >= 0 && row > FAILED_AT.get() + 2000) {
        throw new IllegalStateException("2,000 rows after the failure were right");
      }
    }
  }
}
