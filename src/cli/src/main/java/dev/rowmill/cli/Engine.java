package dev.rowmill.cli;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.storage.Connectors;
import java.io.File;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * What the command line knows of one Beam runner. A class path holds one, from a module under
 * runners/.
 */
public interface Engine {
  /** The runner's simple class name. */
  String runner();

  /** Whether the workers are threads of this JVM. */
  boolean isEmbedded(PipelineOptions options);

  /**
   * What an engine must know of a job to set itself up.
   *
   * @param heldBytes of its side inputs
   * @param shuffledBytes at least those of its join, or 0
   */
  record Load(int tasks, double heldBytes, double shuffledBytes) {}

  /** Sets what the job needs of the runner, except for options that the user named. */
  void tune(PipelineOptions options, Set<String> namedByUser, Load load) throws IOException;

  /**
   * The jars of the class path and of any connectors for a cluster's workers, less those with names
   * like the cluster's own.
   */
  static List<String> jarsToShip(String clustersOwn) {
    Set<String> names = new HashSet<>();
    return Stream.concat(
            Stream.of(
                requireNonNull(System.getProperty("java.class.path")).split(File.pathSeparator)),
            Connectors.addedJars().stream())
        .filter(jar -> !new File(jar).getName().matches(clustersOwn))
        .filter(jar -> !jar.endsWith(".jar") || names.add(new File(jar).getName()))
        .toList();
  }
}
