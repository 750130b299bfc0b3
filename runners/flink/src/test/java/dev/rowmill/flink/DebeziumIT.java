package dev.rowmill.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flink's own reader of Debezium's JSON takes the events. */
@Tag("installed")
class DebeziumIT {
  @Test
  void aSnapshotAndTenBatchesLeaveTheAnswerKey(@TempDir Path dir) throws Exception {
    String orders =
        Program.CHECKOUT.resolve("pipelines/cdc/cdc.yaml") + " --scale 0.002 --table orders ";
    Path events =
        Files.writeString(
            dir.resolve("events.json"),
            Program.rowmill(dir, orders + "--envelope debezium").succeeded().out()
                + Program.rowmill(dir, orders + "--envelope debezium --batch 1:11")
                    .succeeded()
                    .out());

    Program.Exit flink =
        Program.run(
            dir,
            Map.of(),
            List.of(
                Program.installed("CLUSTER_JDK_HOME").resolve("bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-cp",
                Program.installed("FLINK_HOME").resolve("lib/*").toString(),
                Program.CHECKOUT
                    .resolve("runners/flink/src/test/resources/ApplyEvents.java")
                    .toString(),
                events.toString(),
                "id BIGINT, customer BIGINT, ship_to STRING, placed DATE, status STRING, total DECIMAL(12, 2)"));

    assertThat(flink.succeeded().out().lines().sorted())
        .hasSizeGreaterThan(2000)
        .isEqualTo(
            Program.rowmill(dir, orders + "--as-of 10 --no-header")
                .out()
                .lines()
                .sorted()
                .toList());
  }
}
