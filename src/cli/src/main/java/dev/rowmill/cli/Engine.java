package dev.rowmill.cli;

import java.util.Set;
import org.apache.beam.sdk.options.PipelineOptions;

/** What the command line knows of one Beam runner. Each module under runners/ provides one. */
public interface Engine {
  /** The runner's simple class name. */
  String runner();

  /** Whether the workers are threads of this JVM. */
  boolean isEmbedded(PipelineOptions options);

  /** Sets what Rowmill needs of the runner, except for the options that the user named. */
  void tune(PipelineOptions options, Set<String> namedByUser);
}
