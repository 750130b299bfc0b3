package dev.rowmill.internal.table;

import dev.rowmill.internal.storage.Connectors;
import dev.rowmill.spec.BadRequestException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table format over Rowmill's Parquet files, as far as it is known without its module. */
public enum TableType {
  ICEBERG("metadata", List.of("version-hint.text", "v1.metadata.json"), "rowmill-[-\\w]+\\.avro"),
  DELTA("_delta_log", List.of("00000000000000000000.json"), "(?!)");

  private final String folder;

  @SuppressWarnings("ImmutableEnumChecker") // List.of made it.
  private final List<String> entryFiles;

  private final Pattern otherFiles;

  TableType(String folder, List<String> entryFiles, String otherFiles) {
    this.folder = folder;
    this.entryFiles = entryFiles;
    this.otherFiles = Pattern.compile(otherFiles);
  }

  public static Optional<TableType> named(String format) {
    return Stream.of(values()).filter(type -> type.word().equals(format)).findFirst();
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The folder of a table's metadata, in that of the table. */
  public String folder() {
    return folder;
  }

  /** Whether readers find the table by a file of that name. */
  public boolean isEntryFile(String name) {
    return entryFiles.contains(name);
  }

  /** Whether Rowmill gives a file of metadata that name. */
  public boolean isOwnFile(String name) {
    return isEntryFile(name) || otherFiles.matcher(name).matches();
  }

  /**
   * Whether a catalog writes a file of that name when a table is created in it. Later commits have
   * higher numbers.
   */
  public boolean isCatalogFile(String name) {
    return this == ICEBERG && name.matches("\\.?00000-.*\\.metadata\\.json(\\.gz)?(\\.crc)?");
  }

  public TableFormat load() {
    return Connectors.find(
            TableFormat.class, "connectors/" + word(), format -> format.type() == this)
        .orElseThrow(() ->
            new BadRequestException(
                "the format " + word() + " needs rowmill-" + word() + " on the class path"));
  }
}
