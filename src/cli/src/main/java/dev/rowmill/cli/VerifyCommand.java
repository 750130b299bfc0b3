package dev.rowmill.cli;

import dev.rowmill.internal.folder.Verification;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.work.Executor;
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
          "Read and repair with DirectRunner, FlinkRunner or SparkRunner. Default: on this machine's cores.")
  private @Nullable String runner;

  @Override
  int run() throws IOException {
    Locator locator = locator(runner, true);
    Storage storage = Storage.at(locator.locate(folder));
    Verification verification = new Verification(storage, file -> true);
    if (repair) {
      verification.plan().inputs().forEach(file -> locator.locateLocal(file.location()));
    }
    locator.allPathsAreKnown();
    Executor reader = executor(locator.beam().ifNamed(), locator);
    List<Verification.Fault> faults = verification.faults(reader.run(verification, String.class));
    console.print(
        faults.stream()
            .map(fault -> Failures.printable(fault.file() + " " + fault.what()) + "\n")
            .collect(Collectors.joining()));
    long repairable = faults.stream().filter(Verification.Fault::canBeRepaired).count();
    long left = faults.size();
    if (repair && repairable > 0) {
      write(verification.repair(faults), folder, locator, false);
      Set<String> remade =
          faults.stream().map(Verification.Fault::file).collect(Collectors.toSet());
      verification = new Verification(storage, remade::contains);
      left = verification.faults(reader.run(verification, String.class)).size();
    }
    Totals size = verification.size();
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
}
