package dev.rowmill.contract;

import static dev.rowmill.contract.Folders.EVERY_TYPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.beam.GenerateFiles;
import dev.rowmill.beam.GenerateRows;
import dev.rowmill.contract.Program.Exit;
import dev.rowmill.format.PigText;
import dev.rowmill.mapping.MappingPlanner;
import dev.rowmill.mapping.MappingStrategy;
import dev.rowmill.spec.Colspecs;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.metrics.MetricNameFilter;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.metrics.MetricsFilter;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must hold on every runner: through the launcher, and for the transforms in this JVM. */
public abstract class EngineContract {
  private static final String TABLE = "-r 10007 -e 42 " + EVERY_TYPE;
  private static final Spec SPEC = Colspecs.parse(42, 10_007, List.of(EVERY_TYPE.split(" ")));
  private static final MappingPlanner SIDE_INPUTS =
      new MappingPlanner(MappingStrategy.SIDE_INPUT, 100_000_000);

  /** Embedded workers share this JVM. */
  private static final Queue<String> COLLECTED = new ConcurrentLinkedQueue<>();

  private final String runner;
  private final List<String> optionsInThisJvm;

  protected EngineContract(String runner, String... optionsInThisJvm) {
    this.runner = "--runner=" + runner;
    this.optionsInThisJvm = List.of(optionsInThisJvm);
  }

  @BeforeEach
  void build() throws Exception {
    Program.rowmill(Program.CHECKOUT, runner + " --version").succeeded();
    COLLECTED.clear();
  }

  @Test
  void theLauncherWritesTheOneStreamQuietly(@TempDir Path dir) throws Exception {
    Exit exit =
        Program.rowmill(
                dir, runner + " -f out -m 3 --file-size 100KB --mapping side-input " + TABLE)
            .succeeded();

    assertThat(Folders.parts(dir.resolve("out"))).hasSizeGreaterThan(10);
    assertThat(Folders.digest(Folders.parts(dir.resolve("out"))))
        .isEqualTo(Folders.streamDigest(dir, TABLE));
    assertThat(exit.err() + exit.out())
        .matches("Wrote 10,007 rows, .* parts in out in .*, seed 42\n");
    assertThat(Folders.names(dir)).containsExactly("out");
  }

  @Test
  void aKilledRunResumesWithoutRemakingItsFinishedParts(@TempDir Path dir) throws Exception {
    String table = "-r 3M -e 1 " + EVERY_TYPE;
    String job = runner + " -f out -m 64 " + table;
    try (Program program =
        new Program(
            dir,
            Map.of("JAVA_OPTS", "-Djava.io.tmpdir=" + dir),
            Program.command(Program.LAUNCHER, job))) {
      program.awaitUntil(() -> Folders.stagedParts(dir.resolve("out")) >= 3);
    }
    long staged = Folders.stagedParts(dir.resolve("out"));
    assertThat(Folders.names(dir.resolve("out"))).containsExactly("_temporary");

    Exit exit = Program.rowmill(dir, job + " --resume --verbose").succeeded();

    assertThat(exit.err().lines().filter(line -> line.contains("Wrote part-")).count())
        .isEqualTo(64 - staged);
    assertThat(Folders.digest(Folders.parts(dir.resolve("out"))))
        .isEqualTo(Folders.streamDigest(dir, table));
  }

  @Test
  void aFullDiskIsAPlainFailure(@TempDir Path dir) throws Exception {
    // The limit leaves room for the jars and libraries that the engines unpack.
    String script = "ulimit -f 40000; \"$0\" " + runner + " -f out -m 1 -r 1M " + EVERY_TYPE;
    Exit exit =
        Program.run(
            dir, Map.of("LC_ALL", "C"), List.of("bash", "-c", script, Program.LAUNCHER.toString()));

    assertThat(exit).isEqualTo(new Exit(1, "", "rowmill: cannot write out: File too large\n"));
    assertThat(dir.resolve("out")).isEmptyDirectory();
  }

  @Test
  void twoGenerateFilesInOnePipelineWriteTheOneStreamAndCountIt(@TempDir Path dir)
      throws Exception {
    Pipeline pipeline = newPipeline();
    Selection slice = Selection.of(SPEC).withRows(new RowRange(7, 5007));
    pipeline
        .apply(GenerateFiles.from(SPEC).withShards(5).to(dir + "/whole").withMapping(SIDE_INPUTS))
        .apply("Keep", ParDo.of(new CollectFn<>()));
    pipeline.apply(
        "Slice",
        GenerateFiles.from(slice)
            .to(dir + "/slice")
            .withFormat(new PigText("|"))
            .withMaxFileBytes(200_000));
    assertThat(dir).isEmptyDirectory();

    PipelineResult result = run(pipeline);

    List<Path> whole = Folders.parts(dir.resolve("whole"));
    List<Path> sliced = Folders.parts(dir.resolve("slice"));
    assertThat(whole).hasSize(5);
    assertThat(Folders.digest(whole)).isEqualTo(Folders.streamDigest(dir, TABLE));
    assertThat(Folders.digest(sliced))
        .isEqualTo(Folders.streamDigest(dir, "-s | --range 7:5007 " + TABLE));
    assertThat(COLLECTED).containsExactly(dir + "/whole");
    assertThat(counter(result, "rows")).isEqualTo(15_007);
    assertThat(counter(result, "bytes"))
        .isEqualTo(
            Stream.concat(whole.stream(), sliced.stream())
                .mapToLong(part -> part.toFile().length())
                .sum());
  }

  @Test
  void generateFilesReplacesAnOutputOnlyWhenTold(@TempDir Path dir) throws Exception {
    Program.rowmill(dir, "-f out -m 4 -r 9 i:1:5:u:0").succeeded();
    GenerateFiles files = GenerateFiles.from(SPEC).to(dir + "/out");
    GenerateFiles overwriting = files.withOverwrite();

    assertThatThrownBy(() -> run(newPipeline().apply(files).getPipeline()))
        .hasStackTraceContaining("it holds an earlier output");
    assertThat(Folders.parts(dir.resolve("out"))).hasSize(4);
    run(newPipeline().apply(overwriting).getPipeline());
    assertThat(Folders.digest(Folders.parts(dir.resolve("out"))))
        .isEqualTo(Folders.streamDigest(dir, TABLE));
  }

  @Test
  void generateRowsGivesTheRowsOfTheOneStream(@TempDir Path dir) throws Exception {
    Pipeline pipeline = newPipeline();
    PCollection<Row> head =
        pipeline.apply(
            "Head",
            GenerateRows.from(Selection.of(SPEC).withRows(new RowRange(0, 7000)))
                .withMapping(SIDE_INPUTS));
    PCollection<Row> tail =
        pipeline.apply(
            "Tail", GenerateRows.from(Selection.of(SPEC).withRows(new RowRange(7000, 10_007))));
    PCollection<Row> none =
        pipeline.apply("None", GenerateRows.from(Selection.of(SPEC).withRows(new RowRange(5, 5))));
    // The shuffle sends each row through the schema's coder.
    PCollectionList.of(head)
        .and(tail)
        .and(none)
        .apply(Flatten.pCollections())
        .apply(Reshuffle.viaRandomKey())
        .apply(ParDo.of(new CollectFn<>()));

    PipelineResult result = run(pipeline);

    assertThat(head.getSchema())
        .isEqualTo(
            Schema.builder()
                .addNullableStringField("c1")
                .addInt32Field("c2")
                .addNullableInt64Field("c3")
                .addNullableFloatField("c4")
                .addNullableDoubleField("c5")
                .addNullableField("c6", FieldType.map(FieldType.STRING, FieldType.STRING))
                .addNullableField("c7", FieldType.array(FieldType.STRING))
                .build());
    List<String> expected =
        Program.rowmill(dir, TABLE)
            .succeeded()
            .out()
            .lines()
            .map(line -> parse(line).toString())
            .sorted()
            .toList();
    assertThat(COLLECTED.stream().sorted().toList()).hasSize(10_007).isEqualTo(expected);
    assertThat(counter(result, "rows")).isEqualTo(10_007);
  }

  /** The log of 64 parts written on eight embedded slots. */
  protected final String logOnEightSlots(Path dir) throws Exception {
    List<String> command =
        Program.command(Program.LAUNCHER, runner + " -f out -m 64 --verbose " + TABLE);
    return Program.run(dir, Map.of("JAVA_OPTS", "-XX:ActiveProcessorCount=8"), command)
        .succeeded()
        .err();
  }

  /**
   * For engines that deal parts out beforehand: each line of the log starts with its task's thread.
   */
  public static void assertEvenSpreadOverEightSlots(String log) {
    List<String> written = log.lines().filter(line -> line.contains("Wrote part-")).toList();
    Map<String, Long> partsByTask =
        written.stream()
            .collect(
                Collectors.groupingBy(
                    line -> line.substring(0, line.indexOf(" INFO ")), Collectors.counting()));

    assertThat(written).hasSize(64);
    assertThat(partsByTask).hasSize(8);
    assertThat(Collections.max(partsByTask.values())).isLessThanOrEqualTo((long) (1.15 * 64 / 8));
  }

  static final class CollectFn<T> extends DoFn<T, Void> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(ProcessContext context) {
      Object element = context.element();
      COLLECTED.add(
          element instanceof Row row
              ? row.getValues().stream()
                  .map(
                      value ->
                          value instanceof Map<?, ?> map ? new TreeMap<Object, Object>(map) : value)
                  .toList()
                  .toString()
              : element.toString());
    }
  }

  /** Reads a line of {@link Folders#EVERY_TYPE}. */
  private static List<@Nullable Object> parse(String line) {
    List<Function<String, Object>> readers =
        List.of(
            text -> text,
            Integer::valueOf,
            Long::valueOf,
            Float::valueOf,
            Double::valueOf,
            map ->
                new TreeMap<>(
                    Stream.of(map.split("\u0003"))
                        .collect(
                            Collectors.toMap(
                                entry -> entry.substring(0, 1), entry -> entry.substring(2)))),
            bag -> Stream.of(bag.split("\u0002")).map(element -> element.substring(1)).toList());
    String[] fields = line.split("\u0001", -1);
    return IntStream.range(0, fields.length)
        .mapToObj(i -> fields[i].isEmpty() ? null : readers.get(i).apply(fields[i]))
        .toList();
  }

  private Pipeline newPipeline() {
    return Pipeline.create(
        PipelineOptionsFactory.fromArgs(
                Stream.concat(Stream.of(runner), optionsInThisJvm.stream()).toArray(String[]::new))
            .create());
  }

  private static PipelineResult run(Pipeline pipeline) {
    PipelineResult result = pipeline.run();
    assertThat(result.waitUntilFinish()).isEqualTo(PipelineResult.State.DONE);
    return result;
  }

  private static long counter(PipelineResult result, String name) {
    MetricsFilter filter =
        MetricsFilter.builder().addNameFilter(MetricNameFilter.named("rowmill", name)).build();
    return StreamSupport.stream(
            result.metrics().queryMetrics(filter).getCounters().spliterator(), false)
        .mapToLong(MetricResult::getAttempted)
        .sum();
  }
}
