package dev.rowmill.cli;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.folder.FolderRun;
import dev.rowmill.internal.folder.Plan;
import dev.rowmill.internal.folder.Tally;
import dev.rowmill.internal.folder.Verification;
import dev.rowmill.internal.input.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.Quantities;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks a folder, and remakes what is damaged. */
@Command(
    name = "rowmill verify",
    mixinStandardHelpOptions = true,
    versionProvider = Main.VersionLine.class,
    sortOptions = false,
    description =
        "Checks each part of a folder against its manifest. Exits with 0 if all is whole, and else with 1.%n")
final class VerifyCommand extends BaseCommand {
  @Parameters(paramLabel = "DIR", description = "A folder that Rowmill wrote.")
  private String folder = "";

  @Option(names = "--repair", description = "Remake the damaged parts, from the manifest alone.")
  private boolean repair;

  @Option(
      names = "--runner",
      paramLabel = "RUNNER",
      completionCandidates = Converters.Runners.class,
      description =
          "Read and repair with DirectRunner, FlinkRunner or SparkRunner. Default: read on this machine's cores.")
  private @Nullable String runner;

  @Override
  int run() throws IOException {
    boolean onRunner = runner != null || !otherOptions.isEmpty();
    BeamOptions beam =
        onRunner || repair || hadoop.isAvailable() ? new BeamOptions(runner, otherOptions) : null;
    Locator locator = new Locator(hadoop, beam);
    Storage storage = Storage.at(locator.locate(folder));
    Verification verification = new Verification(storage, file -> true);
    BeamOptions reader = onRunner ? beam : null;
    List<Verification.Fault> faults = faults(verification, reader, locator);
    print(
        faults.stream()
            .map(fault -> Failures.printable(fault.file() + " " + fault.what()) + "\n")
            .collect(Collectors.joining()));
    long repairable = faults.stream().filter(Verification.Fault::canBeRepaired).count();
    long left = faults.size();
    if (repair && repairable > 0) {
      Plan plan = verification.plan();
      plan.division()
          .spec()
          .files()
          .forEach(file -> locator.locate(new Location(file.location()).asUri()));
      FolderRun run = verification.repair(faults);
      new FolderRunner(folder, requireNonNull(beam))
          .run(run, mapping.choose(plan.division().selections(), beam));
      Set<String> remade =
          faults.stream().map(Verification.Fault::file).collect(Collectors.toSet());
      verification = new Verification(storage, remade::contains);
      left = faults(verification, reader, locator).size();
    }
    Tally size = verification.size();
    System.err.println(
        Failures.printable(
            (repair && repairable > 0
                    ? "Repaired " + Outcome.counted(repairable, "file") + ". "
                    : "")
                + (left == 0
                    ? folder
                        + " is whole: "
                        + Outcome.counted(size.rows(), "row")
                        + ", "
                        + Quantities.formatBytes((double) size.bytes())
                    : folder
                        + " has "
                        + Outcome.counted(left, "fault")
                        + (repair || repairable == 0
                            ? ""
                            : "; --repair remakes what is damaged"))));
    return left == 0 ? 0 : Failures.FAILED;
  }

  private static List<Verification.Fault> faults(
      Verification verification, @Nullable BeamOptions runner, Locator locator) throws IOException {
    return verification.faults(Work.run(verification, String.class, List.of(), runner, locator));
  }
}
