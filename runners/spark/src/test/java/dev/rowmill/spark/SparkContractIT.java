package dev.rowmill.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.beam.GenerateRows;
import dev.rowmill.contract.EngineContract;
import dev.rowmill.contract.Program;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.nio.file.Path;
import org.apache.beam.runners.spark.metrics.MetricsAccumulator;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SparkContractIT extends EngineContract {
  static {
    System.setProperty("spark.ui.enabled", "false");
    System.setProperty("spark.driver.host", "127.0.0.1");
  }

  SparkContractIT() {
    super("SparkRunner", "--sparkMaster=local[2]");
  }

  /** Beam keeps Spark's metrics in a static field, across pipelines. */
  @BeforeEach
  void forgetCounters() {
    MetricsAccumulator.clear();
  }

  @Test
  void aMasterThatCannotStartLeavesTheFolderFree(@TempDir Path dir) throws Exception {
    assertThat(
            Program.rowmill(
                    dir, "--runner=SparkRunner --sparkMaster=local[0] -f out -r 1 i:1:5:u:0")
                .code())
        .isEqualTo(1);
    assertThat(dir.resolve("out")).isEmptyDirectory();
  }

  @Test
  void spreadsPartsEvenly(@TempDir Path dir) throws Exception {
    assertEvenSpreadOverEightSlots(logOnEightSlots(dir));
  }

  @Test
  void anEndlessTableIsRefusedWithTheRemedy() {
    Spec spec =
        SpecFile.read(Program.CHECKOUT.resolve("pipelines/clicks/stream.yaml").toString()).spec();
    Pipeline pipeline =
        Pipeline.create(PipelineOptionsFactory.fromArgs("--runner=SparkRunner").create());
    assertThatThrownBy(() -> pipeline.apply(GenerateRows.from(Selection.of(spec, "clicks"))))
        .hasMessageContaining("Selection.withSpan");
  }
}
