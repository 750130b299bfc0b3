package dev.rowmill.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** Hadoop's file systems, which runners/hadoop provides where they are on the class path. */
public interface HadoopSupport {
  /** Hadoop's generic options: -D, -conf and -fs. */
  record Settings(
      Map<String, String> properties, List<Path> files, @Nullable String defaultFileSystem) {}

  /** The Hadoop settings of one run. */
  interface Site {
    /**
     * Returns the path, put on Hadoop's default file system if it has no scheme and one is
     * configured, and gives the pipeline's options the configuration that it needs.
     */
    String qualify(String path);
  }

  Site site(PipelineOptions options, Settings settings);
}
