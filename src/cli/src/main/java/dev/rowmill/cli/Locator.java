package dev.rowmill.cli;

import dev.rowmill.internal.input.Location;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.jspecify.annotations.Nullable;

/** Says where the paths on a command line lead, and registers the file systems that they need. */
final class Locator {
  private final HadoopOptions hadoop;
  private final @Nullable BeamOptions beam;
  private @Nullable PipelineOptions options;
  private HadoopSupport.@Nullable Site site;

  /**
   * Only for a run with Beam's options, which writes a folder, can a path with no scheme be on
   * Hadoop's default file system.
   */
  Locator(HadoopOptions hadoop, @Nullable BeamOptions beam) {
    this.hadoop = hadoop;
    this.beam = beam;
  }

  Location locate(String path) {
    Location given = Location.parse(path);
    if (given.isLocal() && (beam == null || !(hadoop.isGiven() || hadoop.isAvailable()))) {
      return given;
    }
    boolean first = options == null;
    if (options == null) {
      options = beam != null ? beam.options() : PipelineOptionsFactory.create();
      site = hadoop.site(options).orElse(null);
    }
    Location location = site == null ? given : Location.parse(site.qualify(path));
    if (first || !location.isLocal()) {
      FileSystems.setDefaultPipelineOptions(options);
    }
    return location;
  }

  /** Says so if no path needed Hadoop's settings. */
  void noticeUnusedSettings() {
    if (hadoop.isGiven() && options == null) {
      Failures.notice(
          "-D, -conf and -fs have no effect here, since one stream's paths are local unless they are URIs");
    }
  }
}
