package dev.rowmill.internal.folder;

import dev.rowmill.internal.bind.BadColumnException;
import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.input.Fingerprint;
import dev.rowmill.internal.job.Committer;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Sink;
import dev.rowmill.internal.language.SpecReader;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A finished folder, some of whose parts are made again from its plan. */
record RepairSink(Storage storage, Plan plan, FolderCommitter.Repair repair) implements Sink {
  /** Refuses inputs that are not as they were, and values that have been corrected since. */
  static Job job(Storage storage, Plan plan, BitSet damaged, boolean hasDamagedSchemas)
      throws IOException {
    List<TableSlice> tables =
        plan.layout().slices(new BoundSpec(SpecReader.stored(FolderNames.MANIFEST, plan.spec())));
    checkInputs(plan, tables);
    Optional<ValueChanges.Change> change = ValueChanges.find(plan, tables);
    // Where the bytes must be the same, they will show whether a doubtful change is one.
    if (change.isPresent() && (change.get().isCertain() || ValueChanges.hasOlderEncoding(plan))) {
      throw new BadRequestException("cannot repair " + storage + ": " + change.get().explanation());
    }
    String doubt =
        change
            .map(ValueChanges.Change::explanation)
            .orElse("it was made by Rowmill " + plan.generator());
    return new Job(
        tables,
        plan.format(),
        new RepairSink(
            storage, plan, new FolderCommitter.Repair(damaged, hasDamagedSchemas, doubt)),
        List.of());
  }

  @Override
  public Location location() {
    return new Location(storage.toString());
  }

  @Override
  public PartCounts counts(TableSlice table, FormatSettings format) {
    return plan.layout().tables().stream()
        .filter(parts -> parts.name().equals(table.name()))
        .findFirst()
        .orElseThrow()
        .counts();
  }

  @Override
  public PartLayout layout(Job job, Mappings mappings) {
    return plan.layout();
  }

  @Override
  public Committer committer(Job job, PartLayout layout, Mappings mappings) {
    if (!layout.equals(plan.layout())) {
      throw new BadRequestException(
          "cannot repair "
              + storage
              + ": its tables would now be cut elsewhere; "
              + repair.doubt());
    }
    return new FolderCommitter(storage, job, plan, new IfExists(false, true), repair, null);
  }

  private static void checkInputs(Plan plan, List<TableSlice> tables) throws IOException {
    try {
      Set<Fingerprint> stored = new HashSet<>(plan.inputs());
      for (Fingerprint file : TableSlice.inputsOf(tables)) {
        if (!stored.contains(file)) {
          throw new BadRequestException("the input " + file.location() + " has changed");
        }
      }
    } catch (BadColumnException refused) {
      // If no file is at fault, this version refuses the column, which ValueChanges then reports.
      for (Fingerprint file : plan.inputs()) {
        if (refused.reason().contains(file.location())
            || Storage.at(file.location())
                .status()
                .filter(now -> now.bytes() == file.bytes())
                .isEmpty()) {
          throw new BadRequestException(
              "the input " + file.location() + " is missing, or has changed");
        }
      }
    }
  }
}
