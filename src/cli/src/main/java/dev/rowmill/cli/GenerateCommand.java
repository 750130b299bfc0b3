package dev.rowmill.cli;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.folder.FolderSink;
import dev.rowmill.internal.folder.IfExists;
import dev.rowmill.internal.folder.Plan;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Sink;
import dev.rowmill.internal.job.StreamSink;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.storage.Draft;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.stream.ByteDestination;
import dev.rowmill.internal.stream.Destination;
import dev.rowmill.internal.stream.Pacing;
import dev.rowmill.internal.stream.Publish;
import dev.rowmill.internal.work.Executor;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

/** Generates one table as a stream, or any number as a folder. */
@Command(
    name = "rowmill",
    customSynopsis = {
      "rowmill [generate] [options] SPEC.yaml",
      "       rowmill [generate] [options] (-r N | -i PATH) COLSPEC...",
      "       rowmill (preview | explain | stats) ARGUMENTS-OF-GENERATE",
      "       rowmill verify [--repair] DIR",
      "       rowmill import [-f SPEC.yaml] (DUMP.sql | DATA)..."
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
  private static final int MAX_PRODUCERS = 4096;
  private static final int USUAL_PRODUCERS = 8;
  private static final long ROWS_PER_PRODUCER = 1_000_000;

  @Override
  int run() throws IOException {
    boolean inFolder = writesFolder();
    if (isKafka()) {
      checkKafkaFlags();
    } else {
      checkFlags(inFolder);
    }
    Locator locator = locator(folder.runner, inFolder);
    Sink sink = sink(locator, inFolder, new IfExists(folder.overwrite, folder.resume));
    Optional<Long> seedToResume =
        sink instanceof FolderSink parts ? parts.planToResume().map(Plan::seed) : Optional.empty();
    Job job =
        data.read(console, locator, format, order, output, sink, seedToResume, data.time.isLive());
    if (inFolder) {
      job.refuseEndless("a folder");
    }
    TimeOptions.checkStart(job);
    locator.noticeUnusedSettings();
    refuseIf(
        output.equals("-") && Console.isTerminal() && !job.format().isPlainText(),
        "this format is not for a terminal; name a file with -f, or use a pipe");
    if (isKafka() || data.time.isLive()) {
      publish(
          job,
          isKafka()
              ? kafka.destination(output, job, locator)
              : new ByteDestination((StreamSink) sink),
          locator);
      return 0;
    }
    data.time.refuseSkips();
    Outcome outcome = write(job, place(), locator, !folder.resume);
    Location location = sink.location();
    report(
        outcome,
        inFolder
            ? Outcome.counted(outcome.parts(), "part")
                + " in "
                + (location.isLocal() ? output : location)
            : place(),
        job);
    return 0;
  }

  private void report(Outcome outcome, String place, Job job) {
    System.err.println(
        Failures.printable(
            outcome.closingLine(place, job.spec().seed(), System.nanoTime() - startNanos)));
  }

  /** Sends a live stream, or one into Kafka. */
  private void publish(Job job, Destination destination, Locator locator) throws IOException {
    refuseIf(
        !job.format().type().isReadableWhileWritten(),
        job.format().name()
            + " can be read only when it is whole; --live writes text, avro, or Arrow's stream, as in x.arrows");
    BeamOptions beam = isKafka() ? locator.beam().ifRunnerWritesFolders() : null;
    Pacing pacing = data.time.pacing(job.spec());
    StreamRunner own =
        beam == null ? new StreamRunner(job, pacing, place(), data.hasFreshSeed(console)) : null;
    Consumer<Totals> report = sent -> report(new Outcome(sent, 0, 0), place(), job);
    Publish work;
    try {
      work =
          new Publish(
              job,
              mapping.planner(beam),
              destination,
              pacing,
              shardsOf(job, beam != null),
              own == null ? null : own.player());
    } catch (IOException e) {
      throw Failures.cannotWrite(place(), Failures.reason(e), e);
    }
    Executor.Execution<Totals> execution = executor(beam, locator).prepare(work, Totals.class);
    if (own != null) {
      own.run(execution, report);
      return;
    }
    if (pacing.startsNow()) {
      Failures.notice("live from --start " + job.spec().start());
    }
    try {
      report.accept(execution.run().get(0));
    } catch (Exception e) {
      // Exception, since Spark throws checked ones that it does not declare.
      throw Failures.cannotWrite(place(), Failures.reason(e), e);
    }
  }

  /** A task of an endless stream never frees its slot, so a second one might never run. */
  private int shardsOf(Job job, boolean hasRunner) {
    boolean isEndless = job.tables().stream().anyMatch(TableSlice::isEndless);
    refuseIf(
        folder.shards > 1 && !hasRunner,
        "one JVM sends with one producer; add --runner, or leave out -m");
    refuseIf(
        folder.shards > 1 && isEndless,
        "an endless stream is one task, since a second might never get a slot; add --duration, or leave out -m");
    Checks.range("-m", folder.shards, 0, MAX_PRODUCERS);
    return (int)
        (folder.shards > 0
            ? folder.shards
            : !hasRunner || isEndless || data.time.isLive() || job.spec().view().isChanges()
                ? 1
                : Math.min(
                    USUAL_PRODUCERS, TableSlice.rowsOf(job.tables()) / ROWS_PER_PRODUCER + 1));
  }

  private void checkKafkaFlags() {
    refuseIf(
        folder.overwrite
            || folder.resume
            || folder.partBytes != null
            || folder.hasCatalog()
            || order.hasPartitions(),
        "--overwrite, --resume, --file-size, --catalog and --partition-by are for files, and not for Kafka");
    refuseIf(mapping.forcesJoin(), "a stream has no join; leave out --mapping join");
  }

  private void checkFlags(boolean inFolder) {
    boolean isStandard = output.equals("-");
    kafka.refuseAny();
    refuseIf(
        inFolder && data.time.isLive(),
        "--live and --rate write one stream: to a pipe, a file named like x.csv, or Kafka; for a folder, give the table a rate in its spec, and use --start and --duration");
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
