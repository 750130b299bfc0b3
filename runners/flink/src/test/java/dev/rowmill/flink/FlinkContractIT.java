package dev.rowmill.flink;

import dev.rowmill.contract.EngineContract;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FlinkContractIT extends EngineContract {
  FlinkContractIT() {
    super("FlinkRunner", "--parallelism=2", "--flinkConfDir=src/test/resources/loopback");
  }

  @Test
  void spreadsPartsEvenly(@TempDir Path dir) throws Exception {
    assertEvenSpreadOverEightSlots(logOnEightSlots(dir));
  }
}
