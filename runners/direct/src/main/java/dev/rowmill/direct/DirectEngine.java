package dev.rowmill.direct;

import dev.rowmill.cli.Engine;
import dev.rowmill.spec.BadRequestException;
import java.util.Set;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.snakeyaml.engine.v2.api.Load;

/** DirectRunner on all cores, without the checks that it makes for testing. */
public final class DirectEngine implements Engine {
  @Override
  public String runner() {
    return "DirectRunner";
  }

  @Override
  public boolean isEmbedded(PipelineOptions options) {
    return true;
  }

  @Override
  public void tune(PipelineOptions options, Set<String> namedByUser, Load load) {
    DirectOptions direct = options.as(DirectOptions.class);
    if (!namedByUser.contains("targetParallelism")) {
      // A worker more than there are cores would spin, and burn one.
      direct.setTargetParallelism(Runtime.getRuntime().availableProcessors());
    }
    if (direct.getTargetParallelism() < 1) {
      throw new BadRequestException("--targetParallelism must be at least 1");
    }
    if (!namedByUser.contains("enforceImmutability")) {
      direct.setEnforceImmutability(false);
    }
    if (!namedByUser.contains("enforceEncodability")) {
      direct.setEnforceEncodability(false);
    }
  }
}
