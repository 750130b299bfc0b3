package dev.rowmill.cli;

import dev.rowmill.internal.folder.FolderSink;
import dev.rowmill.internal.folder.IfExists;
import dev.rowmill.internal.folder.Plan;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Sink;
import dev.rowmill.internal.storage.Draft;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;

/** Generates one table as a stream, or any number as a folder. */
@Command(
    name = "rowmill",
    customSynopsis = {
      "rowmill [generate] [options] SPEC.yaml",
      "       rowmill [generate] [options] (-r N | -i PATH) COLSPEC...",
      "       rowmill (preview | explain | stats) ARGUMENTS-OF-GENERATE",
      "       rowmill verify [--repair] DIR"
    },
    description = "Generates synthetic data with exactly the statistics that you describe.%n",
    footer =
        """

        COLSPEC is type:average_size:cardinality:distribution:percent_null[:mapping_file]
          type          i int, l long, f float, d double, s string, m map,
                        or b and one of those for a bag of them
          average_size  the length of a string, or of a map's values
          cardinality   how many distinct values there are to choose from
          distribution  u uniform, z Zipf
          mapping_file  lines of key<TAB>value, for each key from 0 to cardinality - 1

        Examples:
          Ten rows to look at:
            rowmill -r 10 -s , i:1:100:u:0 s:8:1000:z:20
          One file of ten million rows, the same on every run:
            rowmill -r 10M -e 42 -f events.txt l:1:1B:u:0 s:20:1M:z:7 d:1:100K:u:5
          A folder of eight parts:
            rowmill -r 10M -m 8 -f out/events l:1:1B:u:0 s:20:1M:z:7 bi:1:50:z:10
          The last three of a trillion rows:
            rowmill -r 1T --range 999999999997:1T -e 42 -s '\\t' l:1:1T:u:0 s:12:1B:u:0

        Exit status: 0 done; 2 wrong request, nothing written; 1 failed while running.
        """)
final class GenerateCommand extends JobCommand {

  @Override
  int run() throws IOException {
    boolean inFolder = writesFolder();
    checkFlags(inFolder);
    Locator locator = locator(folder.runner, inFolder);
    Sink sink = sink(locator, inFolder, new IfExists(folder.overwrite, folder.resume));
    Optional<Long> seedToResume =
        sink instanceof FolderSink parts ? parts.planToResume().map(Plan::seed) : Optional.empty();
    Job job = data.read(console, locator, format, order, output, sink, seedToResume);
    locator.noticeUnusedSettings();
    refuseIf(
        output.equals("-") && Console.isTerminal() && !job.format().isPlainText(),
        "this format is not for a terminal; name a file with -f, or use a pipe");
    Outcome outcome = write(job, place(), locator, !folder.resume);
    Location location = sink.location();
    System.err.println(
        Failures.printable(
            outcome.closingLine(
                inFolder
                    ? Outcome.counted(outcome.parts(), "part")
                        + " in "
                        + (location.isLocal() ? output : location)
                    : place(),
                job.spec().seed(),
                System.nanoTime() - startNanos)));
    return 0;
  }

  private void checkFlags(boolean inFolder) {
    boolean isStandard = output.equals("-");
    refuseIf(
        inFolder && isStandard && !folder.isFolder(),
        (order.hasPartitions() ? "--partition-by" : "this format")
            + " writes a folder; name it with -f");
    refuseIf(!inFolder && folder.hasCatalog(), "--catalog is for --format iceberg");
    refuseIf(
        inFolder && isStandard,
        "-m and --runner write a folder; name it with -f, or leave them out for standard output");
    refuseIf(folder.overwrite && isStandard, "--overwrite needs a file or folder; name it with -f");
    if (!inFolder && !otherOptions.isEmpty()) {
      throw new BadRequestException(
          "unknown option '"
              + otherOptions.get(0)
              + "'; --help lists the options, and Beam's own need -m or --runner");
    }
    if (!inFolder) {
      refuseIf(
          folder.partBytes != null || folder.resume,
          (folder.resume ? "--resume" : "--file-size") + " is for a folder; add -m or --runner");
      refuseIf(
          mapping.forcesJoin(),
          "--mapping join needs a runner, which writes a folder; add -m or --runner");
    }
    Path local =
        isStandard || !console.parse(output).isLocal() ? null : console.parse(output).localPath();
    boolean isFolder = local != null && Files.isDirectory(local);
    refuseIf(
        inFolder && local != null && Files.exists(local) && !isFolder,
        "'" + output + "' is a file, but this run writes a folder");
    if (!inFolder && (isFolder || output.endsWith("/"))) {
      throw Draft.isFolder(output);
    }
  }
}
