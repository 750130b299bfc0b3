package dev.rowmill.direct;

import dev.rowmill.contract.EngineContract;

class DirectContractIT extends EngineContract {
  DirectContractIT() {
    super("DirectRunner");
  }
}
