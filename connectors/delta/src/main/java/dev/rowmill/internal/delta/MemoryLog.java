package dev.rowmill.internal.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** An empty file system that keeps the commits which are written to it. */
final class MemoryLog implements FileIO {
  private final Map<String, byte[]> commits = new LinkedHashMap<>();

  /** A subclass, since the factory has an overload that needs Hadoop to compile. */
  Engine engine() {
    return new DefaultEngine(this) {};
  }

  /** By their bare names. */
  Map<String, byte[]> commits() {
    return commits;
  }

  @Override
  public CloseableIterator<FileStatus> listFrom(String path) throws IOException {
    throw new FileNotFoundException(path);
  }

  @Override
  public FileStatus getFileStatus(String path) throws IOException {
    byte[] commit = commits.get(nameOf(path));
    if (commit == null) {
      throw new FileNotFoundException(path);
    }
    return FileStatus.of(path, commit.length, System.currentTimeMillis());
  }

  @Override
  public String resolvePath(String path) {
    return path;
  }

  @Override
  public boolean mkdirs(String path) {
    return true;
  }

  @Override
  public OutputFile newOutputFile(String path) {
    return new OutputFile() {
      @Override
      public String path() {
        return path;
      }

      @Override
      public PositionOutputStream create(boolean putIfAbsent) {
        throw onlyCommits();
      }

      @Override
      public void writeAtomically(CloseableIterator<String> lines, boolean overwrite)
          throws IOException {
        ByteArrayOutputStream commit = new ByteArrayOutputStream();
        try (lines) {
          lines.forEachRemaining(line -> commit.writeBytes((line + "\n").getBytes(UTF_8)));
        }
        commits.put(nameOf(path), commit.toByteArray());
      }
    };
  }

  @Override
  public Optional<String> getConf(String key) {
    return Optional.empty();
  }

  @Override
  public InputFile newInputFile(String path, long size) {
    throw onlyCommits();
  }

  @Override
  public boolean delete(String path) {
    throw onlyCommits();
  }

  @Override
  public void copyFileAtomically(String source, String target, boolean overwrite) {
    throw onlyCommits();
  }

  private static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static UnsupportedOperationException onlyCommits() {
    return new UnsupportedOperationException("a new table needs only its first commit");
  }
}
