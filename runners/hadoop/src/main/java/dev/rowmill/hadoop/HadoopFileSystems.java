package dev.rowmill.hadoop;

import dev.rowmill.cli.HadoopSupport;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.io.hdfs.HadoopFileSystemOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Beam reaches just the default file system of its Hadoop configuration, so this makes that the one
 * of the first path on Hadoop. Other hosts of that scheme work too.
 */
public final class HadoopFileSystems implements HadoopSupport {
  private static final String DEFAULT_FS = FileSystem.FS_DEFAULT_NAME_KEY;
  private static final String SPARK_PREFIX = "spark.hadoop.";
  private static final Pattern SCHEME_AND_HOST =
      Pattern.compile("([a-zA-Z][-+.a-zA-Z0-9]+):(?://([^/]+)|/)");

  @Override
  public Site site(PipelineOptions options, Settings settings) {
    HadoopFileSystemOptions beam = options.as(HadoopFileSystemOptions.class);
    Configuration site = load(beam.getHdfsConfiguration(), settings);
    // Beam would take a configured "file:" for a second local file system, and fail.
    beam.setHdfsConfiguration(List.of(new Configuration(false)));
    return path -> qualify(beam, site, path);
  }

  private static String qualify(HadoopFileSystemOptions beam, Configuration site, String path) {
    String qualified =
        SCHEME_AND_HOST.matcher(path).lookingAt() ? path : onDefaultFileSystem(site, path);
    Matcher target = SCHEME_AND_HOST.matcher(qualified);
    if (!target.lookingAt() || !isHadoops(target.group(1), site)) {
      return qualified;
    }
    if (target.group(2) == null) {
      if (!site.get(DEFAULT_FS).startsWith(target.group(1) + ":")) {
        throw new BadRequestException(
            "'" + path + "' names no host; add it, or set one with -fs or HADOOP_CONF_DIR");
      }
      return qualify(
          beam,
          site,
          site.get(DEFAULT_FS).replaceFirst("/*$", "") + qualified.replaceFirst("^[^:]+:/+", "/"));
    }
    if (beam.getHdfsConfiguration().get(0).get(DEFAULT_FS) == null) {
      Configuration carried = forWorkers(site, target.group(1));
      carried.set(DEFAULT_FS, target.group());
      beam.setHdfsConfiguration(List.of(carried));
    }
    return qualified;
  }

  /**
   * Later ones win: the class path, HADOOP_CONF_DIR or Beam's own option, Spark's, -conf, -fs, -D.
   */
  private static Configuration load(@Nullable List<Configuration> foundByBeam, Settings settings) {
    Configuration site = new HdfsConfiguration();
    List<Configuration> layers =
        new ArrayList<>(Objects.requireNonNullElse(foundByBeam, List.of()));
    settings.files().forEach(file -> layers.add(read(file)));
    for (Configuration layer : layers) {
      // Added as a resource, a layer's settings would still pass for the defaults that they
      // replace.
      layer.forEach(setting -> site.set(setting.getKey(), setting.getValue()));
    }
    for (String key : System.getProperties().stringPropertyNames()) {
      if (key.startsWith(SPARK_PREFIX)) {
        site.set(key.substring(SPARK_PREFIX.length()), System.getProperty(key));
      }
    }
    if (settings.defaultFileSystem() != null) {
      site.set(DEFAULT_FS, settings.defaultFileSystem());
    }
    settings.properties().forEach(site::set);
    return site;
  }

  private static Configuration read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      Configuration settings = new Configuration(false);
      settings.addResource(in, file.toString());
      // Hadoop parses at the first use.
      settings.size();
      return settings;
    } catch (IOException e) {
      throw new BadRequestException("-conf " + file + ": cannot read this file");
    } catch (RuntimeException e) {
      throw new BadRequestException(
          "-conf " + file + ": " + Objects.requireNonNullElse(e.getCause(), e).getMessage());
    }
  }

  private static String onDefaultFileSystem(Configuration site, String path) {
    try {
      URI root = FileSystem.getDefaultUri(site);
      if (path.isEmpty() || root.getScheme().equals("file")) {
        return path;
      }
      return FileSystem.get(root, site)
          .makeQualified(new org.apache.hadoop.fs.Path(path))
          .toString();
    } catch (IOException | IllegalArgumentException e) {
      throw new BadRequestException(
          "cannot find '" + path + "' on " + site.get(DEFAULT_FS) + ": " + e.getMessage());
    }
  }

  private static boolean isHadoops(String scheme, Configuration site) {
    try {
      return !scheme.equalsIgnoreCase("file")
          && FileSystem.getFileSystemClass(scheme, site) != null;
    } catch (IOException | RuntimeException notOnTheClassPath) {
      return false;
    }
  }

  /** Workers get the settings inside every task, so Hadoop's thousand defaults stay behind. */
  private static Configuration forWorkers(Configuration site, String scheme) {
    Configuration carried = new Configuration(false);
    for (Map.Entry<String, String> setting : site) {
      String key = setting.getKey();
      String[] sources = site.getPropertySources(key);
      boolean isDefault = sources != null && sources[sources.length - 1].endsWith("-default.xml");
      if (!isDefault || key.startsWith("fs." + scheme + ".") || key.equals("hadoop.tmp.dir")) {
        carried.set(key, setting.getValue());
      }
    }
    return carried;
  }
}
