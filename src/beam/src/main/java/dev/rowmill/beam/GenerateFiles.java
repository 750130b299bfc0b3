package dev.rowmill.beam;

import dev.rowmill.format.Csv;
import dev.rowmill.format.Format;
import dev.rowmill.format.PigText;
import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.folder.FolderSink;
import dev.rowmill.internal.folder.IfExists;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Planner;
import dev.rowmill.internal.job.Sink;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.pipeline.RunWork;
import dev.rowmill.internal.pipeline.RunnerLimits;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.table.CatalogAddress;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Generates tables as a folder of part files, exactly as the command line does. Rows go straight to
 * the files and never enter the runner.
 *
 * <pre>{@code
 * Spec spec = Colspecs.parse(42, 1_000_000, List.of("l:1:1000:z:0", "s:12:500:u:10"));
 * pipeline.apply(GenerateFiles.from(spec).to("hdfs://namenode/data/events").withShards(8));
 * }</pre>
 *
 * <p>The output is one element, the folder, once it is whole. The folder is not touched until the
 * pipeline runs, and the pipeline fails if it holds anything that may not be replaced. The counters
 * {@code rowmill:rows} and {@code rowmill:bytes} count what is written.
 */
public final class GenerateFiles extends PTransform<PBegin, PCollection<String>> {
  private static final long serialVersionUID = 1;

  private final List<TableSlice> tables;
  private final boolean tableFolders;

  // Set only on a fresh copy, before a with-method returns it.
  private @Nullable Location folder;
  private @Nullable Long shards;
  private long maxFileBytes = PartCounts.DEFAULT_PART_BYTES;
  private Format format;
  private @Nullable Integer compressionLevel;
  private @Nullable Long rowGroupBytes;
  private @Nullable CatalogAddress catalog;
  private MappingPlanner mapping = MappingPlanner.DEFAULT;
  private IfExists ifExists = IfExists.REFUSE;

  private GenerateFiles(List<TableSlice> tables, boolean tableFolders) {
    this.tables = tables;
    this.tableFolders = tableFolders;
    format = tableFolders ? Csv.DEFAULT : PigText.DEFAULT;
  }

  /** Every table of a spec, each in a folder of its own, as the command line writes a spec file. */
  public static GenerateFiles tablesOf(Spec spec) {
    BoundSpec bound = new BoundSpec(spec);
    return new GenerateFiles(
        spec.tables().stream().map(table -> TableSlice.allOf(bound, table.name())).toList(), true);
  }

  /** All rows of a spec's only table. */
  public static GenerateFiles from(Spec spec) {
    return from(Selection.of(spec));
  }

  /** One table of several, or a range of its rows. */
  public static GenerateFiles from(Selection selection) {
    return new GenerateFiles(List.of(TableSlice.of(selection)), false);
  }

  /**
   * The folder: a local path that all workers share, a URI of any Beam file system, or with
   * rowmill-s3 one of S3. Required.
   */
  public GenerateFiles to(String folder) {
    return with(copy -> copy.folder = Location.parse(folder));
  }

  /** That many files, or more where they would be too large. By default it suits the size. */
  public GenerateFiles withShards(int shards) {
    Checks.range("shards", shards, 1, PartCounts.MAX_PARTS);
    return with(copy -> copy.shards = (long) shards);
  }

  /** The greatest size of a file, roughly; 1 GB by default. */
  public GenerateFiles withMaxFileBytes(long bytes) {
    Checks.range("maxFileBytes", bytes, 1, Long.MAX_VALUE);
    return with(copy -> copy.maxFileBytes = bytes);
  }

  /** By default {@link PigText#DEFAULT}, and for {@link #tablesOf} {@link Csv#DEFAULT}. */
  public GenerateFiles withFormat(Format format) {
    return with(copy -> copy.format = format);
  }

  /** 1 to 9 for a format with gzip (4 by default), and 1 to 19 for one with zstd (1 by default). */
  public GenerateFiles withCompressionLevel(int level) {
    return with(copy -> copy.compressionLevel = level);
  }

  /** About the size of a row group, in Parquet, Iceberg and Delta. */
  public GenerateFiles withRowGroupBytes(long bytes) {
    return with(copy -> copy.rowGroupBytes = bytes);
  }

  /** Also creates each Iceberg table in that namespace of a REST catalog. */
  public GenerateFiles withCatalog(String uri, String namespace) {
    return with(copy -> copy.catalog = new CatalogAddress(uri, namespace));
  }

  /** How keys become values: by default each column's best way. It changes no byte. */
  public GenerateFiles withMapping(MappingStrategy strategy) {
    return with(copy -> copy.mapping = new MappingPlanner(strategy, mapping.budgetBytes()));
  }

  /** The memory that all side inputs may take in a worker; 512 MB by default. */
  public GenerateFiles withMappingMemory(long bytes) {
    return with(copy -> copy.mapping = new MappingPlanner(mapping.strategy(), bytes));
  }

  /** Replaces an earlier Rowmill output, once the new one is whole. */
  public GenerateFiles withOverwrite() {
    return with(copy -> copy.ifExists = new IfExists(true, ifExists.resume()));
  }

  /** Finishes an interrupted run of the same settings, if the folder holds one. */
  public GenerateFiles withResume() {
    return with(copy -> copy.ifExists = new IfExists(ifExists.overwrite(), true));
  }

  @Override
  public PCollection<String> expand(PBegin begin) {
    if (folder == null) {
      throw new BadRequestException("GenerateFiles needs a folder; name it with to()");
    }
    if (!folder.isLocal()) {
      FileSystems.registerFileSystemsOnce(begin.getPipeline().getOptions());
    }
    tables.forEach(table -> table.checkStart("give the spec one, with withStart"));
    Sink sink =
        new FolderSink(Storage.at(folder), tableFolders, shards, maxFileBytes, ifExists, catalog);
    Planner planner =
        new Planner(
            mapping, new RunnerLimits(begin.getPipeline().getOptions()).sideInputCopies(), "");
    FormatSettings settings =
        compressionLevel == null
            ? FormatSettings.of(format)
            : FormatSettings.of(format).withLevel(compressionLevel);
    if (rowGroupBytes != null) {
      settings = settings.withRowGroupBytes(rowGroupBytes);
    }
    try {
      return RunWork.startAndRun(
          begin, planner.plan(new Job(tables, settings, sink, List.of())), sink.location().text());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    GenerateRows.describe(tables, builder);
    builder
        .addIfNotNull(DisplayData.item("folder", Objects.toString(folder, null)))
        .addIfNotNull(DisplayData.item("shards", shards));
  }

  private GenerateFiles with(Consumer<GenerateFiles> change) {
    GenerateFiles copy = new GenerateFiles(tables, tableFolders);
    copy.folder = folder;
    copy.shards = shards;
    copy.maxFileBytes = maxFileBytes;
    copy.format = format;
    copy.compressionLevel = compressionLevel;
    copy.rowGroupBytes = rowGroupBytes;
    copy.catalog = catalog;
    copy.mapping = mapping;
    copy.ifExists = ifExists;
    change.accept(copy);
    return copy;
  }
}
