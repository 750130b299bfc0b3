package dev.rowmill.flink;

import dev.rowmill.contract.EngineContract;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class FlinkContractIT extends EngineContract {
  FlinkContractIT() {
    super("FlinkRunner", "--parallelism=2", "--flinkConfDir=src/test/resources/loopback");
  }
}
