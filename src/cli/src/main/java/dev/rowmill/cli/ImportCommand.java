package dev.rowmill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.language.SpecImporter;
import dev.rowmill.internal.storage.Draft;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a spec from a database's schema, or from files of data. */
@Command(
    name = "rowmill import",
    mixinStandardHelpOptions = true,
    versionProvider = Main.VersionLine.class,
    sortOptions = false,
    description =
        "Writes a spec from the dump of a schema, or from data. It executes nothing, and copies no rare string.%n")
final class ImportCommand extends BaseCommand {
  @Parameters(
      paramLabel = "SOURCE",
      arity = "1..*",
      description =
          "Files of SQL from pg_dump, mysqldump, Spark or Hive, with - for standard input; or for each table a file or folder of Parquet, CSV or JSON Lines.")
  private List<String> sources = new ArrayList<>();

  @Option(
      names = {"-f", "--file", "-o", "--output"},
      paramLabel = "PATH",
      description = "The spec to write. Default, or -: standard output.")
  private String output = "-";

  @Option(
      names = {"-r", "--rows"},
      paramLabel = "[TABLE=]N",
      converter = Converters.TableRows.class,
      description =
          "The rows of each table, or of one. Default: 1000 for SQL, and as many as the data has.")
  private List<Map.Entry<String, Long>> rows = new ArrayList<>();

  @Option(names = "--overwrite", description = "Replace the spec if it exists.")
  private boolean overwrite;

  @Override
  int run() throws IOException {
    if (!otherOptions.isEmpty()) {
      throw new BadRequestException(
          "unknown option '" + otherOptions.get(0) + "'; rowmill import --help lists the options");
    }
    List<Path> paths =
        sources.stream()
            .map(source -> source.equals("-") ? SpecImporter.STANDARD_INPUT : local(source))
            .toList();
    if (!output.equals("-")) {
      for (String source : sources) {
        refuseIf(
            console.parse(output).isWithin(console.parse(source)),
            "'" + output + "' is a source, or lies inside one; write somewhere else");
      }
      refuseIf(
          !overwrite && Files.isRegularFile(local(output)),
          "'" + output + "' exists; add --overwrite to replace it");
    }
    Map<String, Long> counts = new HashMap<>();
    rows.forEach(count ->
        refuseIf(
            counts.put(count.getKey(), count.getValue()) != null,
            "--rows should be specified only once for a table"));
    String spec = SpecImporter.load().draft(paths, counts, Failures::notice);
    if (output.equals("-")) {
      console.print(spec);
      return 0;
    }
    try (Draft file = Storage.at(console.parse(output)).draft()) {
      ByteSink.to(file.channel()).accept(ByteBuffer.wrap(spec.getBytes(UTF_8)), 0);
      file.publish();
    }
    System.err.println(
        Failures.printable("Wrote " + output + "; its comments say what was guessed"));
    return 0;
  }

  private Path local(String path) {
    Location location = console.parse(path);
    refuseIf(!location.isLocal(), "import reads and writes local files; copy " + path + " here");
    return location.localPath();
  }
}
