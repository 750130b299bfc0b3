package dev.rowmill.contract;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** A real name node and data node in this JVM, on loopback. */
public final class MiniHdfs implements AutoCloseable {
  private final MiniDFSCluster cluster;

  public MiniHdfs(Path dir) throws IOException {
    cluster = new MiniDFSCluster.Builder(new Configuration(), dir.toFile()).build();
    cluster.waitActive();
  }

  public String uri() {
    return "hdfs://127.0.0.1:" + cluster.getNameNodePort();
  }

  public FileSystem files() throws IOException {
    return cluster.getFileSystem();
  }

  public FileStatus status(String path) throws IOException {
    return files().getFileStatus(new org.apache.hadoop.fs.Path(path));
  }

  /** Copies a file or folder into a local folder with Hadoop's own client, and returns the copy. */
  public Path download(String path, Path into) throws IOException {
    Path copy = Files.createTempDirectory(into, "download").resolve("copy");
    files()
        .copyToLocalFile(
            false,
            new org.apache.hadoop.fs.Path(path),
            new org.apache.hadoop.fs.Path(copy.toUri()),
            true);
    return copy;
  }

  public void upload(Path file, String path) throws IOException {
    files()
        .copyFromLocalFile(
            new org.apache.hadoop.fs.Path(file.toUri()), new org.apache.hadoop.fs.Path(path));
  }

  /** Writes settings as one of Hadoop's XML files. */
  public static Path writeSettings(Path file, Map<String, String> settings) throws IOException {
    Configuration configuration = new Configuration(false);
    settings.forEach(configuration::set);
    Files.createDirectories(requireNonNull(file.getParent()));
    try (OutputStream out = Files.newOutputStream(file)) {
      configuration.writeXml(out);
    }
    return file;
  }

  @Override
  public void close() {
    cluster.close();
  }
}
