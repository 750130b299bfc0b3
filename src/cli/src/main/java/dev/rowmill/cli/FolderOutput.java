package dev.rowmill.cli;

import dev.rowmill.internal.folder.FolderRun;
import dev.rowmill.internal.folder.IfExists;
import dev.rowmill.internal.folder.Plan;
import dev.rowmill.internal.folder.Tally;
import dev.rowmill.internal.input.Location;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;

/** Writes a folder of parts by running the Beam pipeline. */
final class FolderOutput {
  private final String output;
  private final FolderOptions flags;
  private final BeamOptions beam;
  private final Storage storage;
  private final Location location;

  FolderOutput(String output, FolderOptions flags, BeamOptions beam, Locator locator) {
    this.output = output;
    this.flags = flags;
    this.beam = beam;

    location = locator.locate(output);
    if (location.isLocal()
        && Files.exists(location.localPath())
        && !Files.isDirectory(location.localPath())) {
      throw new BadRequestException("'" + output + "' is a file, but this run writes a folder");
    }
    storage = Storage.at(location);
  }

  /** The plan of the run that --resume would finish. */
  Optional<Plan> planToResume() throws IOException {
    return flags.resume ? FolderRun.storedPlan(storage) : Optional.empty();
  }

  Outcome write(Request request, Optional<Plan> toResume, MappingOptions mapping)
      throws IOException {
    request.guardInputsFrom(location);
    Mappings mappings = mapping.choose(request.selections(), beam);
    Plan asked = flags.plan(request, mappings);
    Plan plan = toResume.map(asked::orFiner).orElse(asked);
    FolderRun run = new FolderRun(storage, plan, new IfExists(flags.overwrite, flags.resume));
    if (!flags.resume) {
      FreeSpace.check(location, request, flags::parts);
    }
    FolderRunner.Sizes sizes = new FolderRunner(output, beam).run(run, mappings);
    Tally whole = sizes.whole();
    Tally kept = sizes.kept();
    String place =
        Outcome.counted(plan.division().parts(), "part")
            + " in "
            + (location.isLocal() ? output : storage);
    return new Outcome(
        new Tally(whole.rows() - kept.rows(), whole.bytes() - kept.bytes()),
        kept.rows() == 0
            ? place
            : place + " (beside " + Outcome.counted(kept.rows(), "row") + " kept)",
        request.seed());
  }
}
