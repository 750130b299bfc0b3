package dev.rowmill.cli;

import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.folder.FolderSink;
import dev.rowmill.internal.input.FilePattern;
import dev.rowmill.internal.input.InputFiles;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Sink;
import dev.rowmill.internal.language.ColspecReader;
import dev.rowmill.internal.language.RowCounts;
import dev.rowmill.internal.language.SpecReader;
import dev.rowmill.internal.message.KafkaAddress;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.internal.write.FormatType;
import dev.rowmill.internal.write.Sizing;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.parse.Scaling;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import dev.rowmill.spec.View;
import java.io.File;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that say which rows to make. */
final class DataOptions {
  private static final String STANDARD_INPUT = "-";
  private static final Pattern SPEC_NAME = Pattern.compile("(?i).*\\.(ya?ml|json)");
  private static final Pattern COLSPEC_START = Pattern.compile("\\w*:[^/].*");

  /** What the arguments describe, before its scale is chosen. */
  private record Source(
      Function<BigDecimal, List<TableSlice>> atScale,
      Scaling scaling,
      FormatSettings format,
      List<FilePattern> patterns) {}

  /** Short enough to type again. */
  private static final long FRESH_SEEDS = 1_000_000_000_000L;

  /** With --size, colspecs start from this many rows. */
  private static final long ROWS_TO_MEASURE = 1_000_000;

  @Parameters(
      paramLabel = "SPEC.yaml | COLSPEC",
      description =
          "A spec file, - for one on standard input, or a colspec for each column; see below.")
  private List<String> arguments = new ArrayList<>();

  @Option(
      names = {"-r", "-rows", "--rows"},
      paramLabel = "[TABLE=]N",
      converter = Converters.TableRows.class,
      description = "Row count, such as 1000, 10M, 2.5B or 1e9; with a spec, that of a table.")
  private List<Map.Entry<String, Long>> rows = new ArrayList<>();

  @Option(
      names = {"-i", "-input", "--input"},
      paramLabel = "PATH",
      description =
          "Append the columns to each line of this file, folder or glob, or of a list of those, in place of -r.")
  private @Nullable String input;

  @Option(
      names = {"-e", "-seed", "--seed"},
      paramLabel = "SEED",
      description =
          "The same seed gives the same data. Default: the spec's; for colspecs a fresh one, which is printed.")
  private @Nullable Long seed;

  @Option(
      names = "--scale",
      paramLabel = "F",
      converter = Converters.Factor.class,
      description = "Multiply the row counts, but for fixed tables.")
  private @Nullable BigDecimal scale;

  @Option(
      names = "--size",
      paramLabel = "SIZE",
      converter = Converters.Bytes.class,
      description = "Choose the scale that gives this many bytes on disk, such as 100GB.")
  private @Nullable Long size;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "Only this table of the spec; repeatable.")
  private List<String> tables = new ArrayList<>();

  @Mixin final TimeOptions time = new TimeOptions();

  @Mixin private final ChangeOptions changes = new ChangeOptions();

  /** Whether the same arguments would give other rows. */
  boolean hasFreshSeed(Console console) {
    return seed == null && !hasSpec(console);
  }

  /** A colspec can end in the name of a file too. */
  boolean hasSpec(Console console) {
    return arguments.stream()
        .anyMatch(argument ->
            !COLSPEC_START.matcher(argument).matches()
                && (argument.equals(STANDARD_INPUT)
                    || SPEC_NAME.matcher(argument).matches()
                    || argument.contains("/")
                    || new File(console.directory().toAbsolutePath().toFile(), argument).isFile()));
  }

  /**
   * Reads the files that the arguments name. Without -e, the seed is that of a run to resume, or
   * else the spec's, or else a fresh one.
   */
  Job read(
      Console console,
      Locator locator,
      FormatOptions formats,
      OrderOptions order,
      String output,
      Sink sink,
      Optional<Long> seedToResume,
      boolean mayStartNow) {
    if (arguments.isEmpty()) {
      throw new BadRequestException(
          "no columns; give a spec file, or a colspec for each, as in: rowmill -r 10 i:1:100:u:0 s:8:1000:z:5");
    }
    if (input != null && (!rows.isEmpty() || scale != null)) {
      throw new BadRequestException(
          "-i gives a row for each of its lines; leave out " + (rows.isEmpty() ? "--scale" : "-r"));
    }
    if (size != null && (scale != null || input != null || time.hasRange())) {
      throw new BadRequestException(
          "--size chooses the row counts; leave out "
              + (scale != null ? "--scale" : input != null ? "-i" : "--range"));
    }
    Appending appending = input == null ? null : Appending.of(input, console, locator);
    Optional<Long> chosenSeed = Optional.ofNullable(seed).or(() -> seedToResume);
    Source source =
        hasSpec(console)
            ? readSpec(console, locator, formats, output, appending, chosenSeed)
            : readColspecs(
                locator,
                formats,
                output,
                appending,
                chosenSeed.orElseGet(() -> ThreadLocalRandom.current().nextLong(FRESH_SEEDS)));
    Function<BigDecimal, List<TableSlice>> atScale =
        source
            .atScale()
            .andThen(slices ->
                time.started(
                    order.apply(
                        slices,
                        sink instanceof FolderSink && !source.format().isScript(),
                        time.isLive() || KafkaAddress.isAddress(output)),
                    mayStartNow));
    BigDecimal factor = Objects.requireNonNullElse(scale, BigDecimal.ONE);
    if (size != null) {
      for (TableSlice table : atScale.apply(factor)) {
        BaseCommand.refuseIf(
            table.view().last() > 0,
            "--size could choose other row counts than the base has; give those with --rows or --scale");
        BaseCommand.refuseIf(
            table.isEndless(),
            "--size chooses row counts, and "
                + table.name()
                + " is endless; use --duration in its place");
      }
      factor =
          new Sizing(source.format(), table -> sink.counts(table, source.format()).parts())
              .scaleFor(
                  size,
                  atScale,
                  table ->
                      RowCounts.isScaled(
                          source.scaling(), table.spec().spec(), table.table().definition()));
    }
    boolean isFile = sink instanceof FolderSink || FileName.isArrowFile(output);
    return new Job(
        atScale.apply(factor),
        isFile ? source.format() : source.format().inStream(),
        sink,
        source.patterns());
  }

  private Source readColspecs(
      Locator locator,
      FormatOptions formats,
      String output,
      @Nullable Appending appending,
      long chosenSeed) {
    if (!tables.isEmpty() || rows.stream().anyMatch(count -> !count.getKey().isEmpty())) {
      throw new BadRequestException(
          "colspecs describe one table; --table and --rows TABLE=N are for a spec");
    }
    FormatSettings format =
        formats.format(output, null, appending != null, changes.view(View.BASE));
    InputFiles files = new InputFiles();
    Values.Lines lines = appending == null ? null : appending.lines(format, formats.header(null));
    int fieldsBefore = lines == null ? 0 : Appending.fieldCount(files.of(lines), format);
    Map<String, Long> counts = counts(List.of(Colspecs.TABLE));
    Table table =
        new Table(
            Colspecs.TABLE,
            counts.getOrDefault(Colspecs.TABLE, ROWS_TO_MEASURE),
            ColspecReader.columns(arguments, fieldsBefore + 1, locator::locate, files::of));
    locator.allPathsAreKnown();
    boolean isEndless = time.hasRate() && counts.isEmpty() && size == null && lines == null;
    if (counts.isEmpty() == (size == null) && lines == null && !isEndless) {
      throw new BadRequestException(
          size == null
              ? "no row count; give one, as in -r 1000"
              : "--size chooses the row count; leave out -r");
    }
    Spec timed =
        time.timed(
            changes.apply(Spec.of(chosenSeed, table)), List.of(table.name()), name -> isEndless);
    Spec spec = isEndless ? timed.withTable(timed.table(table.name()).withoutEnd()) : timed;
    return new Source(
        factor ->
            time.select(
                lines != null
                    ? Appending.appendTo(lines, spec, table.name(), files)
                    : new BoundSpec(new Scaling(factor, Map.of()).apply(spec), files),
                List.of(table.name())),
        Scaling.NONE,
        format,
        appending == null ? List.of() : appending.patterns());
  }

  private Source readSpec(
      Console console,
      Locator locator,
      FormatOptions formats,
      String output,
      @Nullable Appending appending,
      Optional<Long> chosenSeed) {
    if (arguments.size() > 1) {
      throw new BadRequestException(
          "give one spec file, or colspecs alone; got " + String.join(" ", arguments));
    }
    String name = arguments.get(0);
    boolean isPiped = name.equals(STANDARD_INPUT);
    Location location = locator.locateLocal(name);
    // The files that a piped spec names start from the working directory, where "-" would lie.
    SpecReader file =
        isPiped
            ? SpecReader.ofStream(
                "standard input", console.in(), location, locator::locate, FormatType.NAMES)
            : SpecReader.ofFile(name, location, locator::locate, FormatType.NAMES);
    locator.allPathsAreKnown();
    List<String> selected =
        tables.isEmpty() ? file.tableNames() : tables.stream().distinct().toList();
    FormatSettings format =
        formats.format(output, file, appending != null, changes.view(file.view()));
    Values.Lines lines = appending == null ? null : appending.lines(format, formats.header(file));
    Map<String, Long> counts =
        lines == null
            ? counts(selected)
            : Map.of(theOne(selected, "-i"), file.files().of(lines).count());
    Function<BigDecimal, List<TableSlice>> atScale =
        factor -> {
          BoundSpec spec =
              file.bind(
                  chosenSeed.orElse(file.seed()),
                  new Scaling(factor, counts),
                  read ->
                      time.timed(
                          changes.apply(read),
                          selected,
                          table -> file.lacksRows(table) && !counts.containsKey(table)));
          selected.forEach(spec::table);
          return time.select(
              lines == null
                  ? spec
                  : Appending.appendTo(lines, spec.spec(), selected.get(0), file.files()),
              file.tableNames().stream().filter(selected::contains).toList());
        };
    return new Source(
        atScale,
        new Scaling(BigDecimal.ONE, counts),
        format,
        Stream.concat(
                isPiped ? Stream.empty() : Stream.of(new FilePattern(location)),
                appending == null ? Stream.empty() : appending.patterns().stream())
            .toList());
  }

  private Map<String, Long> counts(List<String> selected) {
    Map<String, Long> counts = new HashMap<>();
    for (Map.Entry<String, Long> count : rows) {
      if (counts.put(
              count.getKey().isEmpty() ? theOne(selected, "--rows without TABLE=") : count.getKey(),
              count.getValue())
          != null) {
        throw new BadRequestException("--rows should be specified only once for a table");
      }
    }
    return counts;
  }

  static String theOne(List<String> tables, String who) {
    if (tables.size() > 1) {
      throw new BadRequestException(
          who + " is for one table; choose one of " + String.join(", ", tables) + " with --table");
    }
    return tables.isEmpty() ? "" : tables.get(0);
  }
}
