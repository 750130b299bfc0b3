package dev.rowmill.cli;

import dev.rowmill.internal.storage.Connectors;
import dev.rowmill.spec.BadRequestException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Hadoop's generic options. */
final class HadoopOptions {
  @Option(names = "-D", paramLabel = "KEY=VALUE", description = "A Hadoop setting.")
  private Map<String, String> properties = new LinkedHashMap<>();

  @Option(names = "-conf", paramLabel = "FILE", description = "A file of Hadoop settings.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "-fs",
      paramLabel = "URI",
      description = "Hadoop's default file system, for a folder with no scheme.")
  private @Nullable String defaultFileSystem;

  @Option(
      names = {"-libjars", "-jt", "-files", "-archives", "-tokenCacheFile"},
      hidden = true)
  private List<String> ofMapReduce = new ArrayList<>();

  /** Says so if any option is given that only a MapReduce job has a use for. */
  void noticeIgnored() {
    if (!ofMapReduce.isEmpty()) {
      Failures.notice(
          "-libjars, -jt, -files, -archives and -tokenCacheFile have no effect here, since no MapReduce job is started");
    }
  }

  boolean isGiven() {
    return !properties.isEmpty() || !files.isEmpty() || defaultFileSystem != null;
  }

  /**
   * Whether any settings could put a path with no scheme on Hadoop. An engine can bring some of its
   * own.
   */
  boolean mayHaveSettings(boolean hasEngine) {
    return isGiven()
        || Stream.of("HADOOP_CONF_DIR", "YARN_CONF_DIR")
            .map(System::getenv)
            .anyMatch(folder -> folder != null && !folder.isEmpty())
        || (hasEngine && ServiceLoader.load(HadoopSupport.class).stream().findAny().isPresent());
  }

  /** The run's Hadoop settings; empty if Hadoop cannot be loaded. */
  Optional<HadoopSupport.Site> site(BeamOptions beam) {
    Optional<HadoopSupport> hadoop =
        Connectors.find(HadoopSupport.class, "runners/hadoop", any -> true);
    // Beam looks for file systems there, only once. Threads that start from now on inherit the
    // loader.
    hadoop
        .map(support -> support.getClass().getClassLoader())
        .filter(loader -> !loader.equals(HadoopSupport.class.getClassLoader()))
        .ifPresent(Thread.currentThread()::setContextClassLoader);
    if (hadoop.isEmpty() && isGiven()) {
      throw new BadRequestException("-D, -conf and -fs need Hadoop on the class path");
    }
    return hadoop.map(support ->
        support.site(
            beam.options(), new HadoopSupport.Settings(properties, files, defaultFileSystem)));
  }
}
