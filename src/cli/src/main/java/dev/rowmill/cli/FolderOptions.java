package dev.rowmill.cli;

import dev.rowmill.internal.folder.FolderSink;
import dev.rowmill.internal.folder.IfExists;
import dev.rowmill.internal.job.Sink;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.table.CatalogAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of a run that writes a folder. */
final class FolderOptions {
  @Option(
      names = {"-m", "-mappers", "--mappers", "--shards"},
      paramLabel = "N",
      converter = Converters.Count.class,
      description =
          "Write a folder of N part files, or more where they would pass --file-size. 0 is as if it were left out.")
  long shards;

  @Option(
      names = "--runner",
      paramLabel = "RUNNER",
      completionCandidates = Converters.Runners.class,
      description =
          "Write a folder with DirectRunner, FlinkRunner or SparkRunner, and not on this JVM's threads. Beam's other options pass through, as --name=value.")
  @Nullable String runner;

  @Option(
      names = "--file-size",
      paramLabel = "SIZE",
      converter = Converters.Bytes.class,
      description = "The greatest size of a part, roughly (default: 1GB).")
  @Nullable Long partBytes;

  @Option(
      names = "--overwrite",
      description = "Replace an earlier output, once the new one is whole.")
  boolean overwrite;

  @Option(names = "--resume", description = "Finish an interrupted run, given its arguments again.")
  boolean resume;

  @Option(
      names = "--catalog",
      paramLabel = "URI",
      description = "Also create each Iceberg table in this REST catalog.")
  private @Nullable String catalog;

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "The tables' namespace in the catalog.")
  private @Nullable String namespace;

  boolean hasCatalog() {
    return catalog != null || namespace != null;
  }

  boolean isFolder() {
    return shards > 0 || runner != null;
  }

  Sink sink(Location location, boolean tableFolders, IfExists ifExists) {
    BaseCommand.refuseIf(Objects.equals(partBytes, 0L), "--file-size must be at least 1");
    BaseCommand.refuseIf(
        (catalog == null) != (namespace == null), "--catalog and --namespace go together");
    return new FolderSink(
        Storage.at(location),
        tableFolders,
        shards > 0 ? shards : null,
        Objects.requireNonNullElse(partBytes, PartCounts.DEFAULT_PART_BYTES),
        ifExists,
        catalog == null || namespace == null ? null : new CatalogAddress(catalog, namespace));
  }
}
