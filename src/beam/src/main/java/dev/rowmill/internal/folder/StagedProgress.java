package dev.rowmill.internal.folder;

import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.write.SizeEstimate;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.concurrent.Callable;

/**
 * Tells what a run has staged so far; the rows of unfinished parts are estimated from their bytes.
 */
final class StagedProgress implements Callable<Tally> {
  private final Workspace workspace;
  private final Plan plan;
  private final String planId;

  /** Measured at the first call, which only a progress bar makes. */
  private double bytesPerRow;

  StagedProgress(Workspace workspace, Plan plan, String planId) {
    this.workspace = workspace;
    this.plan = plan;
    this.planId = planId;
  }

  @Override
  public Tally call() throws IOException {
    if (bytesPerRow == 0) {
      Selection largest =
          Collections.max(
              plan.division().selections(),
              Comparator.comparingLong(selection -> selection.rows().count()));
      bytesPerRow = SizeEstimate.rowBytes(largest, plan.format());
    }
    Storage storage = workspace.storage();
    Tally finished =
        Tally.of(
            Staging.read(storage, planId).parts().values().stream()
                .map(Staging.Finished::receipt)
                .toList());
    long drafted =
        storage.list(workspace.folder()).stream()
            .filter(entry -> entry.name().startsWith("part-"))
            .mapToLong(Storage.Entry::bytes)
            .sum();
    return new Tally(finished.rows() + (long) (drafted / bytesPerRow), finished.bytes() + drafted);
  }
}
