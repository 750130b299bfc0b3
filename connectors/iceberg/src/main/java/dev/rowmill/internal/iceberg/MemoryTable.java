package dev.rowmill.internal.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.table.TableType;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/** A new table whose metadata is written to memory, under the locations that it will have. */
final class MemoryTable implements TableOperations {
  static final String METADATA_FILE = "v1.metadata.json";

  /** It tells Rowmill's files from those of a later commit. */
  static final String PREFIX = "rowmill-";

  private final InMemoryFileIO memory = new InMemoryFileIO();
  private final String folder;
  private final List<String> names = new CopyOnWriteArrayList<>();
  private @Nullable TableMetadata committed;

  MemoryTable(String location) {
    folder = location + "/" + TableType.ICEBERG.folder() + "/";
  }

  /**
   * The manifests and their list, and then the files by which readers find those. It frees their
   * memory.
   */
  Map<String, byte[]> takeFiles() throws IOException {
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (String name : names) {
      if (memory.fileExists(folder + name)) {
        try (InputStream in = memory.newInputFile(folder + name).newStream()) {
          files.put(name, in.readAllBytes());
        }
        memory.deleteFile(folder + name);
      }
    }
    files.put(METADATA_FILE, TableMetadataParser.toJson(requireNonNull(committed)).getBytes(UTF_8));
    files.put("version-hint.text", "1".getBytes(UTF_8));
    return files;
  }

  @Override
  public @Nullable TableMetadata current() {
    return committed;
  }

  @Override
  public @Nullable TableMetadata refresh() {
    return committed;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata metadata) {
    committed = metadata;
  }

  @Override
  public FileIO io() {
    return memory;
  }

  @Override
  public String metadataFileLocation(String fileName) {
    names.add(PREFIX + fileName);
    return folder + PREFIX + fileName;
  }

  @Override
  public LocationProvider locationProvider() {
    throw new UnsupportedOperationException("the data files are written already");
  }
}
