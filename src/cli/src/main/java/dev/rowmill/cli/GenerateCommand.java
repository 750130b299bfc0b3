package dev.rowmill.cli;

import dev.rowmill.internal.folder.Plan;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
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
    Outcome outcome = writesFolder() ? writeFolder() : writeStream();
    System.err.println(Failures.printable(outcome.closingLine(System.nanoTime() - startNanos)));
    return 0;
  }

  private Outcome writeFolder() throws IOException {

    if (output.equals("-")) {
      throw new BadRequestException(
          "-m and --runner write a folder; name it with -f, or leave them out for standard output");
    }
    BeamOptions beam = new BeamOptions(folder.runner, otherOptions);
    Locator locator = new Locator(hadoop, beam);
    FolderOutput target = new FolderOutput(output, folder, beam, locator);
    Optional<Plan> toResume = target.planToResume();
    Optional<Long> seed = toResume.map(plan -> plan.division().spec().seed());
    return target.write(
        data.read(locator, format, output, freshSeed, seed, folder::parts), toResume, mapping);
  }

  private Outcome writeStream() throws IOException {
    if (!otherOptions.isEmpty()) {
      throw new BadRequestException(
          "unknown option '"
              + otherOptions.get(0)
              + "'; --help lists the options, and Beam's own need -m or --runner");
    }
    if (folder.partBytes != null || folder.resume) {
      throw new BadRequestException(
          (folder.resume ? "--resume" : "--file-size") + " is for a folder; add -m or --runner");
    }
    if (folder.overwrite && output.equals("-")) {
      throw new BadRequestException("--overwrite needs a file or folder; name it with -f");
    }
    Locator locator = new Locator(hadoop, null);
    StreamOutput target = new StreamOutput(output, locator);
    Request request =
        data.read(locator, format, output, freshSeed, Optional.empty(), (selection, written) -> 1);
    locator.noticeUnusedSettings();
    return target.write(request, folder.overwrite, mapping.forStream(request));
  }
}
