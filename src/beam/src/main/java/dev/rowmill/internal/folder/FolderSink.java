package dev.rowmill.internal.folder;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Sink;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.order.Arrangement;
import dev.rowmill.internal.order.TableOrder;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.table.CatalogAddress;
import dev.rowmill.internal.table.TableType;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.internal.write.SizeEstimate;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A folder of part files, with a manifest.
 *
 * @param tableFolders whether each table has a folder of its own; if not, there is only one
 * @param shards for each table, or null for a number that suits its size
 */
public record FolderSink(
    Storage storage,
    boolean tableFolders,
    @Nullable Long shards,
    long maxPartBytes,
    IfExists ifExists,
    @Nullable CatalogAddress catalog)
    implements Sink {
  public FolderSink(
      Storage storage,
      boolean tableFolders,
      @Nullable Long shards,
      long maxPartBytes,
      IfExists ifExists) {
    this(storage, tableFolders, shards, maxPartBytes, ifExists, null);
  }

  @Override
  public Location location() {
    return new Location(storage.toString());
  }

  @Override
  public PartCounts counts(TableSlice table, FormatSettings format) {
    table.refuseEndless("a folder");
    return format.isScript()
        ? new PartCounts(1, 1)
        : PartCounts.of(
            table.rows().count(),
            SizeEstimate.rowBytes(format.inFiles(table), format),
            shards,
            maxPartBytes);
  }

  /** The closer estimate is only worth its time where a partition could need several files. */
  @Override
  public long fileRows(TableSlice table, FormatSettings format) {
    TableSlice inFiles = format.inFiles(table);
    double rows = maxPartBytes / SizeEstimate.rowBytes(inFiles, format);
    if (rows < table.rows().count() && !table.partitionBy().isEmpty()) {
      rows = maxPartBytes / SizeEstimate.closerRowBytes(inFiles, format);
    }
    return Math.max(
        1,
        Math.min(
            (long) rows,
            new TableOrder(table).isShuffled()
                ? Arrangement.MAX_SHUFFLED_FILE_ROWS
                : Long.MAX_VALUE));
  }

  /** The plan of the interrupted run, or else of the output, if this run resumes. */
  public Optional<Plan> planToResume() throws IOException {
    return ifExists.resume()
        ? FolderClaim.storedPlan(storage, new FolderListing(storage))
        : Optional.empty();
  }

  /**
   * The layout of a run to resume will do if it is only cut finer for a join. More memory can then
   * do away with the join, and the run still be resumed.
   */
  @Override
  public PartLayout layout(Job job, Mappings mappings) throws IOException {
    PartLayout planned =
        JoinLayout.fit(
            Sink.super.layout(job, mappings),
            job.tables(),
            mappings.joined(),
            JoinLayout.Limits.DEFAULT);
    return planToResume()
        .map(Plan::layout)
        .filter(stored -> stored.tables().size() == planned.tables().size())
        .filter(stored ->
            stored.equals(
                planned.withCounts(i -> {
                  PartCounts own = planned.tables().get(i).counts();
                  return new PartCounts(
                      own.shards(), Math.max(own.parts(), stored.tables().get(i).counts().parts()));
                })))
        .orElse(planned);
  }

  @Override
  public FolderCommitter committer(Job job, PartLayout layout, Mappings mappings) {
    if (job.format().isScript()) {
      throw new BadRequestException(
          "a script for psql is one stream; write it to standard output or to a file named .sql, without -m or --runner");
    }
    if (catalog != null && !job.format().tableType().equals(Optional.of(TableType.ICEBERG))) {
      throw new BadRequestException(
          "a catalog is for the format iceberg, but the format is " + job.format().name());
    }
    return new FolderCommitter(
        storage, job, Plan.of(job, layout, tableFolders), ifExists, null, catalog);
  }
}
