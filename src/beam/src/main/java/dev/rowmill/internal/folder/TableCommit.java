package dev.rowmill.internal.folder;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.input.Parallel;
import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.parquet.FileMetrics;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.table.CatalogAddress;
import dev.rowmill.internal.table.TableFile;
import dev.rowmill.internal.table.TableFormat;
import dev.rowmill.internal.table.TableSchema;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a commit does for Iceberg and Delta tables, and for their catalog. For other formats it does
 * nothing.
 */
record TableCommit(Storage storage, Job job, Plan plan, @Nullable CatalogAddress catalog) {
  private interface CatalogStep {
    void take(TableFormat.Catalog catalog, String table, String location) throws IOException;
  }

  static String refusal(String foreignFile) {
    return "something else has written to this table since ("
        + foreignFile
        + "), and Rowmill will not replace its work; delete the table, or choose another folder";
  }

  void checkCatalog() throws IOException {
    inCatalog(TableFormat.Catalog::check);
  }

  void dropFromCatalog() throws IOException {
    inCatalog(TableFormat.Catalog::drop);
  }

  void register() throws IOException {
    inCatalog(TableFormat.Catalog::register);
  }

  /**
   * Each table's metadata, by its paths and in the order in which it must appear. The parts must be
   * in place.
   */
  Map<String, byte[]> metadata(List<List<DataFile>> tasks) throws IOException {
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (int index = 0; index < plan.metadataFolders().size(); index++) {
      TableSlice table = job.tables().get(index);
      String folder = plan.folderOf(plan.layout().tables().get(index));
      List<DataFile> parts =
          tasks.subList(plan.layout().firstPart(index), plan.layout().firstPart(index + 1)).stream()
              .flatMap(List::stream)
              .toList();
      TableSchema schema = TableSchema.of(table);
      FileMetrics metrics = new FileMetrics(schema, job.format().inFiles(table));
      List<TableFile> described =
          Parallel.request(
              parts.size(),
              storage.concurrency(),
              i ->
                  metrics.read(
                      storage,
                      folder,
                      parts.get(i).path().substring(folder.length()),
                      parts.get(i).bytes()));
      String metadataFolder = plan.metadataFolders().get(index);
      format()
          .commit(schema, locationOf(index), described)
          .forEach((name, content) -> files.put(metadataFolder + "/" + name, content));
    }
    return files;
  }

  private void inCatalog(CatalogStep step) throws IOException {
    if (catalog != null) {
      try (TableFormat.Catalog open = format().open(catalog)) {
        for (int index = 0; index < job.tables().size(); index++) {
          step.take(open, job.tables().get(index).name(), locationOf(index));
        }
      }
    }
  }

  private TableFormat format() {
    return job.format().tableType().orElseThrow().load();
  }

  /** Not percent-encoded, since Iceberg's readers take a path as it stands. */
  private String locationOf(int tableIndex) throws IOException {
    Location root = new Location(storage.toString());
    String uri = root.isLocal() ? "file:///" + String.join("/", root.realSteps()) : root.text();
    return plan.tableFolders() ? uri + "/" + job.tables().get(tableIndex).name() : uri;
  }
}
