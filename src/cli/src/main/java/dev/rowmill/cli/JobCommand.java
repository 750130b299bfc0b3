package dev.rowmill.cli;

import dev.rowmill.internal.folder.IfExists;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Sink;
import dev.rowmill.internal.job.StreamSink;
import dev.rowmill.internal.message.KafkaAddress;
import dev.rowmill.internal.storage.LocalDraft;
import dev.rowmill.internal.storage.Location;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The arguments of generate, which the commands that tell of a job take too. */
@Command(
    mixinStandardHelpOptions = true,
    versionProvider = Main.VersionLine.class,
    sortOptions = false)
abstract class JobCommand extends BaseCommand {

  static final String STANDARD_OUTPUT = "standard output";

  @Mixin final DataOptions data = new DataOptions();

  @Option(
      names = {"-f", "-file", "--file", "-o", "--output"},
      paramLabel = "PATH",
      description =
          "The file to write; the folder with -m or --runner, or for a spec unless it is named like x.csv; or kafka://HOST:PORT[/TOPIC]. Default, or -: standard output.")
  String output = "-";

  @Mixin final FormatOptions format = new FormatOptions();
  @Mixin final OrderOptions order = new OrderOptions();
  @Mixin final FolderOptions folder = new FolderOptions();

  @Mixin final KafkaOptions kafka = new KafkaOptions();

  boolean isKafka() {
    return KafkaAddress.isAddress(output);
  }

  boolean writesFolder() throws IOException {
    if (isKafka()) {
      return false;
    }
    if (folder.isFolder() || order.hasPartitions() || format.isTable()) {
      return true;
    }
    Location location = console.parse(output);
    return data.hasSpec(console)
        && !output.equals("-")
        && !FileName.of(output).isFile()
        && !format.isScript()
        && !(location.isLocal() && LocalDraft.isWrittenInPlace(location.localPath()));
  }

  /** With colspecs an existing file is replaced in any case, as Pig's DataGenerator does it. */
  Sink sink(Locator locator, boolean inFolder, IfExists ifExists) {
    boolean isStandard = output.equals("-") || isKafka();
    Location location = isStandard ? new Location("/dev/stdout") : locator.locate(output);
    return inFolder
        ? folder.sink(location, data.hasSpec(console), ifExists)
        : new StreamSink(
            place(),
            location,
            isStandard ? console.out() : null,
            ifExists.overwrite() || !data.hasSpec(console));
  }

  /** The output, in words. */
  String place() {
    return output.equals("-")
        ? STANDARD_OUTPUT
        : isKafka() ? KafkaAddress.parse(output, Map.of()).toString() : output;
  }

  Locator locator() throws IOException {
    return locator(folder.runner, writesFolder());
  }

  /** The job of a command that writes no data. A spec with no output counts as a folder. */
  Job jobToDescribe(Locator locator, boolean mayStartNow) throws IOException {
    Sink sink =
        sink(
            locator,
            writesFolder() || (data.hasSpec(console) && output.equals("-")),
            IfExists.REFUSE);
    return data.read(console, locator, format, order, output, sink, Optional.empty(), mayStartNow);
  }
}
