package dev.rowmill.contract;

import static dev.rowmill.contract.Folders.EVERY_TYPE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.beam.GenerateFiles;
import dev.rowmill.beam.GenerateRows;
import dev.rowmill.format.Avro;
import dev.rowmill.format.Csv;
import dev.rowmill.format.Delta;
import dev.rowmill.format.Format;
import dev.rowmill.format.JsonLines;
import dev.rowmill.format.Parquet;
import dev.rowmill.format.PigText;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.folder.FolderSink;
import dev.rowmill.internal.folder.IfExists;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.job.Arrangements;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Write;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.pipeline.RunWork;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.SortKey;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.View;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must also hold on every runner, for the transforms in this JVM. */
public abstract class EngineContract extends ExecutorContract {
  private static final Spec SPEC = Colspecs.parse(42, 10_007, List.of(EVERY_TYPE.split(" ")));

  /** Embedded workers share this JVM. */
  private static final Queue<String> COLLECTED = new ConcurrentLinkedQueue<>();

  private final List<String> optionsInThisJvm;

  protected EngineContract(String runner, String... optionsInThisJvm) {
    super("--runner=" + runner);
    this.optionsInThisJvm = List.of(optionsInThisJvm);
  }

  @BeforeEach
  void forget() {
    COLLECTED.clear();
  }

  @Test
  void twoGenerateFilesInOnePipelineWriteTheOneStreamAndCountIt(@TempDir Path dir)
      throws Exception {
    Pipeline pipeline = newPipeline();
    Selection slice = Selection.of(SPEC).withRows(new RowRange(7, 5007));
    pipeline
        .apply(
            GenerateFiles.from(SPEC)
                .withShards(5)
                .to(dir + "/whole")
                .withMapping(MappingStrategy.SIDE_INPUT))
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
  @Tag("slow")
  void generateFilesPartitionsAndOrdersAsThisMachineDoesAndShufflesOnlyRowNumbers(@TempDir Path dir)
      throws Exception {
    Spec spec = LakeTables.spec(dir);
    Table sales =
        spec.table("sales")
            .withRows(2_200_000)
            .withPartitionBy(List.of("region"))
            .withOrderBy(List.of(SortKey.parse("count desc")));
    GenerateFiles files =
        GenerateFiles.tablesOf(
                Spec.of(0, sales, spec.table("awkward").withPartitionBy(List.of("name"))))
            .withFormat(Parquet.DEFAULT)
            .withMaxFileBytes(20_000_000)
            .to(dir + "/out");
    Program.run(
            dir,
            Map.of(),
            List.of(
                Program.LAUNCHER.toString(),
                "lake.yaml",
                "-r",
                "sales=2200000",
                "--partition-by=sales=region",
                "--partition-by=name",
                "--order-by=count desc",
                "--format=parquet",
                "--file-size=20MB",
                "-f",
                "here"))
        .succeeded();

    PipelineResult result = run(newPipeline().apply(files).getPipeline());

    assertThat(Folders.dataOf(Folders.digests(dir.resolve("out"))))
        .containsKey("sales/region=EU/part-00001.snappy.parquet")
        .isEqualTo(Folders.dataOf(Folders.digests(dir.resolve("here"))));
    assertThat(counter(result, "shuffledBytes")).isBetween(1_000_000L, 2 * 2_200_000L);
  }

  @Test
  @Tag("installed")
  void tablesGoToS3ThroughTheLauncherAndThroughGenerateFiles(@TempDir Path dir) throws Exception {
    Spec spec = LakeTables.spec(dir);
    String job = "lake.yaml --table sales --partition-by region,day --format delta -f ";
    Program.rowmill(dir, job + "here").succeeded();
    Map<String, String> expected = Folders.dataOf(Folders.digests(dir.resolve("here")));
    try (S3Server s3 = new S3Server(dir.resolve("s3"))) {
      S3Server.use(s3.endpoint());
      Program.Exit exit =
          Program.run(
                  dir,
                  s3.environment(),
                  Program.command(
                      Program.LAUNCHER, runner + " --verbose " + job + "s3://lake/launched"))
              .succeeded();
      run(
          newPipeline()
              .apply(
                  GenerateFiles.tablesOf(
                          Spec.of(0, spec.table("sales").withPartitionBy(List.of("region", "day"))))
                      .withFormat(Delta.DEFAULT)
                      .to("s3://lake/embedded"))
              .getPipeline());

      for (String folder : List.of("launched", "embedded")) {
        assertThat(s3.digests(folder))
            .containsKeys("_SUCCESS", "sales/_delta_log/00000000000000000000.json")
            .containsAllEntriesOf(expected)
            .hasSize(20 + 3);
      }
      assertThat(exit.err() + new String(s3.read("launched/_manifest.json"), UTF_8))
          .doesNotContain(S3Server.SECRET);
      assertThat(s3.openUploads("")).isEmpty();
    }
  }

  @Test
  void generateFilesReplacesOrFinishesAnOutputOnlyWhenTold(@TempDir Path dir) throws Exception {
    Program.rowmill(dir, "-f out -m 4 -r 9 i:1:5:u:0").succeeded();
    GenerateFiles files = GenerateFiles.from(SPEC).to(dir + "/out");
    GenerateFiles overwriting = files.withOverwrite();

    assertThatThrownBy(() -> run(newPipeline().apply(files).getPipeline()))
        .hasStackTraceContaining("it holds an earlier output");
    assertThat(Folders.parts(dir.resolve("out"))).hasSize(4);
    run(newPipeline().apply(overwriting).getPipeline());
    Files.delete(dir.resolve("out/part-00000"));
    run(newPipeline().apply(files.withResume()).getPipeline());
    assertThat(Folders.digest(Folders.parts(dir.resolve("out"))))
        .isEqualTo(Folders.streamDigest(dir, TABLE));
  }

  @Test
  void generateRowsGivesASpanOfAnEndlessTableWithItsClockAsTimestamps(@TempDir Path dir)
      throws Exception {
    Spec spec =
        SpecFile.read(Files.writeString(dir.resolve("clicks.yaml"), WindowedClicks.SPEC).toString())
            .spec();
    Pipeline pipeline = newPipeline();
    GenerateRows rows =
        GenerateRows.from(
            Selection.of(spec).withSpan(Duration.ofDays(1), Duration.ofDays(1).plusMillis(200)));
    pipeline.apply(rows.withMapping(MappingStrategy.JOIN)).apply(ParDo.of(new CollectTimesFn()));
    run(pipeline);
    assertThat(COLLECTED)
        .containsExactlyInAnyOrderElementsOf(
            Program.rowmill(dir, "clicks.yaml --no-header --range 1d:1d200ms")
                .succeeded()
                .out()
                .lines()
                .map(row -> Long.toString(Instant.parse(row.split(",", -1)[1]).toEpochMilli()))
                .toList())
        .hasSize(100);
  }

  static final class CollectTimesFn extends DoFn<Row, Void> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(ProcessContext context) {
      COLLECTED.add(Long.toString(context.timestamp().getMillis()));
    }
  }

  @Test
  void generateRowsGivesTheRowsOfTheOneStream(@TempDir Path dir) throws Exception {
    Pipeline pipeline = newPipeline();
    PCollection<Row> head =
        pipeline.apply(
            "Head",
            GenerateRows.from(Selection.of(SPEC).withRows(new RowRange(0, 7000)))
                .withMapping(MappingStrategy.SIDE_INPUT));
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

  @Test
  void allThreeStrategiesGiveTheSameBytesWithManyPagesAndParts(@TempDir Path dir) throws Exception {
    List<String> colspecs = Inputs.colspecsWithFiles(dir);
    Selection table = Selection.of(Colspecs.parse(42, 5003, colspecs));
    Pipeline pipeline = newPipeline();
    // Groups this small give many parts, pages and salts.
    FolderSink sink =
        new FolderSink(
            Storage.at(dir + "/fine"), false, 3L, PartCounts.DEFAULT_PART_BYTES, IfExists.REFUSE);
    Job job =
        new Job(List.of(TableSlice.of(table)), FormatSettings.of(PigText.DEFAULT), sink, List.of());
    Mappings joins = new MappingPlanner(MappingStrategy.JOIN, 1_000_000).choose(job.tables(), 1);
    JoinLayout.Limits small = new JoinLayout.Limits(30_000, 50_000, 40);
    PartLayout fine =
        JoinLayout.fit(job.sink().layout(job, joins), job.tables(), joins.joined(), small);
    Write write =
        new Write(
            job,
            new Arrangements(job, fine, joins),
            joins,
            small,
            sink.committer(job, fine, joins));
    assertThat(write.join().orElseThrow().pagings())
        .allMatch(paging -> paging.pages() > 1 && paging.salts() > 1);
    RunWork.startAndRun(pipeline.begin(), write, "fine");
    pipeline.apply(
        "Join",
        GenerateFiles.from(table)
            .withShards(2)
            .withMapping(MappingStrategy.JOIN)
            .to(dir + "/join"));
    pipeline.apply(
        "Held",
        GenerateFiles.from(table)
            .withShards(2)
            .withMapping(MappingStrategy.SIDE_INPUT)
            .to(dir + "/held"));
    // The large file is joined, the small one is a side input, and the other columns are computed.
    pipeline.apply(
        "Mixed",
        GenerateFiles.from(table).withShards(2).withMappingMemory(100_000).to(dir + "/mixed"));
    run(pipeline);

    String expected = Folders.streamDigest(dir, "-r 5003 -e 42 " + String.join(" ", colspecs));
    assertThat(Folders.parts(dir.resolve("fine"))).hasSizeGreaterThan(50);
    for (String folder : List.of("fine", "join", "held", "mixed")) {
      assertThat(Folders.digest(Folders.parts(dir.resolve(folder)))).as(folder).isEqualTo(expected);
    }
  }

  @Test
  void allTablesOfASpecHaveTheBytesOfTheirStreamsInEveryFormat(@TempDir Path dir) throws Exception {
    Spec spec = SpecFile.read(Inputs.writeSpec(dir).toString()).spec();
    List<Format> formats =
        List.of(
            Csv.DEFAULT,
            new JsonLines().compressed(Codec.ZSTD),
            Parquet.DEFAULT,
            new Avro(Codec.GZIP));
    Pipeline pipeline = newPipeline();
    for (Format format : formats) {
      pipeline.apply(
          format.extension(),
          GenerateFiles.tablesOf(spec)
              .withFormat(format)
              .withShards(1)
              .withMapping(format instanceof Parquet ? MappingStrategy.JOIN : MappingStrategy.AUTO)
              .to(dir + "/as" + format.extension()));
    }
    run(pipeline);

    for (Format format : formats) {
      for (Table table : spec.tables()) {
        assertThat(
                dir.resolve("as" + format.extension())
                    .resolve(table.name())
                    .resolve("part-00000" + format.extension()))
            .hasBinaryContent(Inputs.stream(Selection.of(spec, table.name()), format));
      }
    }
  }

  @Test
  void generateRowsLeavesOutTheRowsThatAStreamDoes(@TempDir Path dir) throws Exception {
    Selection stops = Selection.of(SpecFile.read(Inputs.writeSpec(dir).toString()).spec(), "stops");
    Pipeline pipeline = newPipeline();
    pipeline.apply(GenerateRows.from(stops)).apply(ParDo.of(new CollectFn<>()));
    PipelineResult result = run(pipeline);

    List<String> lines =
        new String(Inputs.stream(stops, Csv.DEFAULT), UTF_8)
            .lines()
            .skip(1)
            .map(zip -> "[" + zip + "]")
            .toList();
    assertThat(lines).hasSizeBetween(1, (int) stops.rows().count() - 1);
    assertThat(COLLECTED).containsExactlyInAnyOrderElementsOf(lines);
    assertThat(counter(result, "rows")).isEqualTo(lines.size());
  }

  @Test
  void bothTransformsGiveTheBatchesOfTheOneStreamAlsoThroughAJoin(@TempDir Path dir)
      throws Exception {
    Files.write(
        dir.resolve("towns.txt"), IntStream.range(0, 500).mapToObj(i -> "town" + i).toList());
    Path file =
        Files.writeString(
            dir.resolve("t.yaml"),
            """
            tables:
              t:
                rows: 3000
                changes: {insert: 2%, update: 9%, delete: 3%}
                columns: {id: {type: int, sequence: true}, town: {file: towns.txt}, last: {expr: max(c.town)}}
              c: {rows: {per: t, min: 1, max: 2}, changes: {update: 5%}, columns: {town: {file: towns.txt}}}
            """);
    Selection changes =
        Selection.of(SpecFile.read(file.toString()).spec().withView(View.batches(2, 5)), "t");
    Pipeline pipeline = newPipeline();
    pipeline.apply(GenerateRows.from(changes)).apply(ParDo.of(new CollectFn<>()));
    pipeline.apply(
        GenerateFiles.from(changes)
            .withFormat(new PigText(","))
            .withShards(3)
            .withMapping(MappingStrategy.JOIN)
            .to(dir + "/out"));

    run(pipeline);

    String stream =
        Program.rowmill(dir, "t.yaml --table t --batch 2:5 --no-header").succeeded().out();
    assertThat(COLLECTED)
        .hasSizeGreaterThan(1000)
        .containsExactlyInAnyOrderElementsOf(
            stream.lines().map(line -> "[" + line.replace(",", ", ") + "]").toList());
    assertThat(Folders.digest(Folders.parts(dir.resolve("out"))))
        .isEqualTo(Folders.digest(List.of(Files.writeString(dir.resolve("stream"), stream))));
  }

  @Test
  void datetimesAndTimesAreRowsOfTheirOwnTypesWhateverTheirFormat(@TempDir Path dir)
      throws Exception {
    Path file =
        Files.writeString(
            dir.resolve("t.yaml"),
            """
            tables:
              t:
                rows: 1
                columns:
                  wall: {type: datetime, values: [0001-02-03 04:05:06.000007], format: epoch}
                  clock: {type: time, values: ["23:59:59.5"]}
            """);
    Pipeline pipeline = newPipeline();
    pipeline
        .apply(GenerateRows.from(SpecFile.read(file.toString()).spec()))
        .apply(Reshuffle.viaRandomKey())
        .apply(ParDo.of(new CollectFn<>()));
    run(pipeline);

    assertThat(COLLECTED)
        .containsExactly(
            describe(
                List.of(
                    LocalDateTime.parse("0001-02-03T04:05:06.000007"),
                    LocalTime.parse("23:59:59.5"))));
  }

  @Test
  void joinedRowsOfEveryTypePassThroughTheirSchemasCoder(@TempDir Path dir) throws Exception {
    Selection orders =
        Selection.of(SpecFile.read(Inputs.writeSpec(dir).toString()).spec(), "orders");
    Pipeline pipeline = newPipeline();
    pipeline
        .apply(GenerateRows.from(orders).withMapping(MappingStrategy.JOIN))
        .apply(Reshuffle.viaRandomKey())
        .apply(ParDo.of(new CollectFn<>()));
    run(pipeline);

    Batch batch = TableGenerator.of(orders).newBatch();
    List<String> expected = new ArrayList<>();
    for (long row = 0; row < orders.rows().to(); row = expected.size()) {
      IntStream.range(0, batch.fill(row, orders.rows().to()))
          .forEach(i ->
              expected.add(
                  describe(batch.vectors().stream().map(vector -> vector.get(i)).toList())));
    }
    assertThat(COLLECTED.stream().sorted().toList())
        .hasSizeGreaterThan(1000)
        .isEqualTo(expected.stream().sorted().toList());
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
      COLLECTED.add(describe(element instanceof Row row ? row.getValues() : element));
    }
  }

  /** The same for a struct as a row or as a map, and for a map in any order. */
  private static String describe(@Nullable Object value) {
    Map<String, String> entries = new TreeMap<>();
    if (value instanceof Row row) {
      row.getSchema()
          .getFieldNames()
          .forEach(name -> entries.put(name, describe(row.getValue(name))));
    } else if (value instanceof Map<?, ?> map) {
      map.forEach((key, element) -> entries.put(key.toString(), describe(element)));
    } else if (value instanceof List<?> list) {
      return list.stream().map(EngineContract::describe).toList().toString();
    } else {
      return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
    }
    return entries.toString();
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
