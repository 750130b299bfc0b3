package dev.rowmill.cli;

import dev.rowmill.format.Format;
import dev.rowmill.internal.folder.Plan;
import dev.rowmill.internal.plan.Cut;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Selection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of a run that writes a folder. */
final class FolderOptions {
  @Option(
      names = {"-m", "-mappers", "--mappers", "--shards"},
      paramLabel = "N",
      converter = Converters.Count.class,
      description =
          "Write a folder of N part files, or more where they would pass --file-size. 0 is as if it were left out.")
  private long shards;

  @Option(
      names = "--runner",
      paramLabel = "RUNNER",
      completionCandidates = Converters.Runners.class,
      description =
          "Write a folder with DirectRunner (default), FlinkRunner or SparkRunner. Beam's other options pass through, as --name=value.")
  @Nullable String runner;

  @Option(
      names = "--file-size",
      paramLabel = "SIZE",
      converter = Converters.Bytes.class,
      description = "The greatest size of a part, roughly (default: 1GB).")
  @Nullable Long partBytes;

  @Option(
      names = "--overwrite",
      description = "Replace an earlier output, once the new one is whole.")
  boolean overwrite;

  @Option(names = "--resume", description = "Finish an interrupted run, given its arguments again.")
  boolean resume;

  boolean isFolder() {
    return shards > 0 || runner != null;
  }

  int parts(Selection selection, Format format) {
    return Plan.cut(selection, format, shardsAsked(), checkedPartBytes()).parts();
  }

  Plan plan(Request request, Mappings mappings) {
    return Plan.of(
            request.selections(),
            request.format(),
            request.fromSpec(),
            shardsAsked(),
            checkedPartBytes())
        .fitTo(mappings);
  }

  private @Nullable Long shardsAsked() {
    return shards > 0 ? shards : null;
  }

  private long checkedPartBytes() {
    if (Objects.equals(partBytes, 0L)) {
      throw new BadRequestException("--file-size must be at least 1");
    }
    return Objects.requireNonNullElse(partBytes, Cut.DEFAULT_PART_BYTES);
  }
}
