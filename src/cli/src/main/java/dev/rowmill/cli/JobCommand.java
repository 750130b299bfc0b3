package dev.rowmill.cli;

import dev.rowmill.format.Format;
import dev.rowmill.internal.input.Location;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The arguments of generate, which the commands that tell of a job take too. */
@Command(
    mixinStandardHelpOptions = true,
    versionProvider = Main.VersionLine.class,
    sortOptions = false)
abstract class JobCommand extends BaseCommand {
  /** Short enough to type again. */
  private static final long FRESH_SEEDS = 1_000_000_000_000L;

  @Mixin final DataOptions data = new DataOptions();

  @Option(
      names = {"-f", "-file", "--file", "-o", "--output"},
      paramLabel = "PATH",
      description =
          "The file to write; the folder with -m or --runner, or for a spec unless it is named like x.csv. Default, or -: standard output.")
  String output = "-";

  @Mixin final FormatOptions format = new FormatOptions();
  @Mixin final FolderOptions folder = new FolderOptions();

  final long freshSeed = ThreadLocalRandom.current().nextLong(FRESH_SEEDS);

  boolean writesFolder() throws IOException {
    if (folder.isFolder()) {
      return true;
    }
    Location location = Location.parse(output);
    return data.hasSpec()
        && !output.equals("-")
        && !FileName.of(output).isFile()
        && !format.isScript()
        && !(location.isLocal() && LocalFile.isWrittenInPlace(location.localPath()));
  }

  /**
   * Whether a command that writes no data reckons with parts. A spec with no output counts as a
   * folder.
   */
  Predicate<Format> isInParts() throws IOException {
    boolean isFolder = writesFolder() || (data.hasSpec() && output.equals("-"));
    return written -> isFolder && !written.isScript();
  }

  /** The request of such a command. */
  Request request(Locator locator) throws IOException {
    Predicate<Format> inParts = isInParts();
    return data.read(
        locator,
        format,
        output,
        freshSeed,
        Optional.empty(),
        (selection, written) -> inParts.test(written) ? folder.parts(selection, written) : 1);
  }

  /** Null unless the arguments need Beam, which is slow to start. */
  @Nullable BeamOptions beamIfNamed() throws IOException {
    return folder.runner != null
            || !otherOptions.isEmpty()
            || (writesFolder() && hadoop.isAvailable())
        ? new BeamOptions(folder.runner, otherOptions)
        : null;
  }
}
