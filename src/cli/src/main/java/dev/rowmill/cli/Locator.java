package dev.rowmill.cli;

import dev.rowmill.internal.storage.Connectors;
import dev.rowmill.internal.storage.Location;
import java.util.concurrent.Future;
import org.apache.beam.sdk.io.FileSystems;
import org.jspecify.annotations.Nullable;

/**
 * Says where the paths on a command line lead, and loads and registers the file systems that they
 * need.
 */
final class Locator {
  private final Console console;
  private final HadoopOptions hadoop;
  private final BeamOptions beam;
  private final boolean mayDefaultToHadoop;
  private boolean isConnected;
  private HadoopSupport.@Nullable Site site;

  /** Only for a folder can a path with no scheme be on Hadoop's default file system. */
  Locator(Console console, HadoopOptions hadoop, BeamOptions beam, boolean inFolder) {
    this.console = console;
    this.hadoop = hadoop;
    this.beam = beam;
    mayDefaultToHadoop =
        (inFolder || beam.isNamed())
            && (beam.namesAFileSystem()
                || hadoop.mayHaveSettings(beam.isNamed() || !Connectors.isUnderLauncher()));
  }

  BeamOptions beam() {
    return beam;
  }

  /** Locates a path that is local unless it is a URI. */
  Location locateLocal(String path) {
    return console.parse(path).isLocal() ? console.parse(path) : locate(path);
  }

  Location locate(String path) {
    Location given = console.parse(path);
    if (given.isS3() || (given.isLocal() && !mayDefaultToHadoop)) {
      return given;
    }
    connect();
    Location location = site == null ? given : console.parse(site.qualify(path));
    if (!location.isLocal()) {
      FileSystems.setDefaultPipelineOptions(beam.options());
    }
    return location;
  }

  /** No connector can be loaded after this, so Beam can start while the inputs are read. */
  void allPathsAreKnown() {
    if (mayDefaultToHadoop) {
      connect();
    }
    if (beam.isNamed()) {
      Future<?> unused = beam.start();
    }
  }

  /** Says so if no path needed Hadoop's settings. */
  void noticeUnusedSettings() {
    if (hadoop.isGiven() && !isConnected) {
      Failures.notice(
          "-D, -conf and -fs have no effect here, since one stream's paths are local unless they are URIs");
    }
  }

  private void connect() {
    if (!isConnected) {
      isConnected = true;
      site = hadoop.site(beam).orElse(null);
      FileSystems.setDefaultPipelineOptions(beam.options());
    }
  }
}
