package dev.rowmill.cli;

import dev.rowmill.format.PigText;
import dev.rowmill.plan.Version;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Selection;
import dev.rowmill.storage.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/** Generates one table, as a stream or as a folder. */
@Command(
    name = "rowmill",
    customSynopsis = "rowmill [generate] -r N [options] COLSPEC...",
    description = "Generates synthetic data with exactly the statistics that you describe.%n",
    mixinStandardHelpOptions = true,
    versionProvider = GenerateCommand.VersionLine.class,
    sortOptions = false,
    footer =
        """

        COLSPEC is type:average_size:cardinality:distribution:percent_null
          type          i int, l long, f float, d double, s string, m map,
                        or b and one of those for a bag of them
          average_size  the length of a string, or of a map's values
          cardinality   how many distinct values there are to choose from
          distribution  u uniform, z Zipf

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
final class GenerateCommand implements Callable<Integer> {
  /** Short enough to type again. */
  private static final long FRESH_SEEDS = 1_000_000_000_000L;

  static final class VersionLine implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"rowmill " + Version.current()};
    }
  }

  private final long startNanos = System.nanoTime();

  @Mixin private DataOptions data = new DataOptions();

  @Option(
      names = {"-f", "-file", "--file", "-o", "--output"},
      paramLabel = "PATH",
      description =
          "The file to write, or with -m or --runner the folder. Default, or -: standard output.")
  private String output = "-";

  @Option(
      names = {"-s", "-separator", "--separator"},
      paramLabel = "CHAR",
      converter = Converters.Separator.class,
      description = "One character, or \\t, or a code such as \\u0001. Default: Ctrl-A.")
  private @Nullable PigText format;

  @Mixin private FolderOptions folder = new FolderOptions();
  @Mixin private MappingOptions mapping = new MappingOptions();
  @Mixin private HadoopOptions hadoop = new HadoopOptions();

  @Option(names = "--verbose", description = "Show the engine's log, and stack traces.")
  private boolean verbose;

  @Unmatched private List<String> otherOptions = new ArrayList<>();

  boolean isVerbose() {
    return verbose;
  }

  @Override
  public Integer call() throws IOException {
    Logging.configure(verbose);
    if (output.startsWith("~/")) {
      throw new BadRequestException(
          "the shell did not expand the ~ in '" + output + "'; write $HOME in its place");
    }
    long freshSeed = ThreadLocalRandom.current().nextLong(FRESH_SEEDS);
    Outcome outcome = folder.isFolder() ? writeFolder(freshSeed) : writeStream(freshSeed);
    System.err.println(Failures.printable(outcome.closingLine(System.nanoTime() - startNanos)));
    return 0;
  }

  private Outcome writeFolder(long freshSeed) throws IOException {

    if (output.equals("-")) {
      throw new BadRequestException(
          "-m and --runner write a folder; name it with -f, or leave them out for standard output");
    }
    Selection selection = data.selection(freshSeed);
    FolderOutput target = new FolderOutput(output, folder, hadoop, otherOptions);
    if (folder.resume && !data.hasSeed()) {
      selection = data.selection(target.storedSeed().orElse(freshSeed));
    }
    return target.write(selection, FileExtensions.formatOf(output, format), mapping);
  }

  private Outcome writeStream(long freshSeed) throws IOException {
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
    Selection selection = data.selection(freshSeed);
    PigText text = FileExtensions.formatOf(output, format);
    text.check(selection.table());
    if (!Location.parse(output).isLocal()) {
      hadoop.locate(output, PipelineOptionsFactory.create());
    } else if (hadoop.isGiven()) {
      throw new BadRequestException(
          "-D, -conf and -fs are for a folder or a URI; one stream to '" + output + "' is local");
    }
    return new StreamOutput(output).write(selection, text, mapping.tables(selection, true));
  }
}
