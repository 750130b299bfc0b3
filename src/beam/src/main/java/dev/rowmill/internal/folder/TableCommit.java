package dev.rowmill.internal.folder;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.input.Parallel;
import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.parquet.FileMetrics;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.table.CatalogAddress;
import dev.rowmill.internal.table.TableFormat;
import dev.rowmill.internal.table.TableSchema;
import dev.rowmill.internal.table.TableType;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a commit does for Iceberg and Delta tables, and for their catalog. For other formats it does
 * nothing.
 */
record TableCommit(Workspace workspace, Job job, Plan plan, @Nullable CatalogAddress catalog) {
  static String refusal(String foreignFile) {
    return "something else has written to this table since ("
        + foreignFile
        + "), and Rowmill will not replace its work; delete the table, or choose another folder";
  }

  /**
   * Whether the catalog, if there is one, has every table. It refuses a name that stands for
   * another.
   */
  boolean areInCatalog() throws IOException {
    if (catalog == null) {
      return true;
    }
    boolean hasAll = true;
    try (TableFormat.Catalog open = format().open(catalog)) {
      for (int index = 0; index < job.tables().size(); index++) {
        hasAll &= open.has(nameOf(index), locationOf(index));
      }
    }
    return hasAll;
  }

  /** Refuses to replace metadata that a catalog leads to, unless this run tells that catalog. */
  void checkReplaceable(FolderListing listing) {
    if (catalog == null && !listing.catalogFiles().isEmpty()) {
      throw new BadRequestException(
          "the table is in a catalog, which would lose it; run its command with --catalog and --namespace, or delete "
              + listing.catalogFiles().get(0)
              + " first");
    }
  }

  void dropFromCatalog() throws IOException {
    if (catalog != null) {
      try (TableFormat.Catalog open = format().open(catalog)) {
        for (int index = 0; index < job.tables().size(); index++) {
          if (open.has(nameOf(index), locationOf(index))) {
            open.drop(nameOf(index));
          }
        }
      }
    }
  }

  /**
   * Makes each table appear, and returns the files of their metadata. The parts must be in place.
   */
  List<DataFile> create(List<List<DataFile>> tasks) throws IOException {
    List<DataFile> written = new ArrayList<>();
    try (TableFormat.Catalog open = catalog == null ? null : format().open(catalog)) {
      for (int index = 0; index < job.tables().size(); index++) {
        Map<String, byte[]> metadata = metadata(index, plan.filesOf(index, tasks));
        written.addAll(publish(index, metadata, false));
        // The catalog comes first, since one can write a file of the same name as Rowmill's.
        if (open != null) {
          open.create(nameOf(index), metadata);
        }
        written.addAll(publish(index, metadata, true));
      }
    }
    return written;
  }

  private Map<String, byte[]> metadata(int tableIndex, List<DataFile> parts) throws IOException {
    Storage storage = workspace.storage();
    TableSlice table = job.tables().get(tableIndex);
    String folder = plan.folderOf(plan.layout().tables().get(tableIndex));
    TableSchema schema = TableSchema.of(table);
    FileMetrics metrics = new FileMetrics(schema, job.format().inFiles(table));
    return format()
        .commit(
            schema,
            locationOf(tableIndex),
            Parallel.request(
                parts.size(),
                storage.concurrency(),
                i ->
                    metrics.read(
                        storage,
                        folder,
                        parts.get(i).path().substring(folder.length()),
                        parts.get(i).bytes())));
  }

  private List<DataFile> publish(int tableIndex, Map<String, byte[]> metadata, boolean entryFiles)
      throws IOException {
    List<DataFile> written = new ArrayList<>();
    for (Map.Entry<String, byte[]> file : metadata.entrySet()) {
      if (type().isEntryFile(file.getKey()) == entryFiles) {
        String path =
            plan.folderOf(plan.layout().tables().get(tableIndex))
                + type().folder()
                + "/"
                + file.getKey();
        workspace.publish(path, file.getValue());
        written.add(DataFile.of(path, file.getValue()));
      }
    }
    return written;
  }

  private TableType type() {
    return job.format().tableType().orElseThrow();
  }

  private TableFormat format() {
    return type().load();
  }

  private String nameOf(int tableIndex) {
    return job.tables().get(tableIndex).name();
  }

  /** Not percent-encoded, since Iceberg's readers take a path as it stands. */
  private String locationOf(int tableIndex) throws IOException {
    Location root = new Location(workspace.storage().toString());
    String uri = root.isLocal() ? "file:///" + String.join("/", root.realSteps()) : root.text();
    return plan.tableFolders() ? uri + "/" + nameOf(tableIndex) : uri;
  }
}
