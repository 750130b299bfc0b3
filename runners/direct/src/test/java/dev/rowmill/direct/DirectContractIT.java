package dev.rowmill.direct;

import dev.rowmill.contract.EngineContract;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class DirectContractIT extends EngineContract {
  DirectContractIT() {
    super("DirectRunner");
  }
}
