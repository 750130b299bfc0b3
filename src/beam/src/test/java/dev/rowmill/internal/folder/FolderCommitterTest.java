package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowmill.format.Format;
import dev.rowmill.format.PigText;
import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Write;
import dev.rowmill.internal.language.SpecReader;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.plan.Version;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.write.FileEncoder;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderCommitterTest {
  private static final IfExists OVERWRITE = new IfExists(true, false);
  private static final IfExists RESUME = new IfExists(false, true);
  private static final Resources NO_TABLES = new Resources(Map.of());
  private static final Output OLD = plan(1, 4);
  private static final Output NEW = plan(2, 3);
  private static final Output THIRD = plan(3, 2);
  private static final InterruptedStorage.Interruption KILL =
      () -> {
        throw new InterruptedStorage.Killed();
      };

  /** What a run writes. Its parts are made once, since the tests write thousands. */
  private record Output(
      List<TableSlice> tables,
      FormatSettings format,
      boolean tableFolders,
      PartLayout layout,
      List<byte[]> parts) {
    FolderCommitter into(Storage storage, IfExists ifExists) {
      FolderSink sink = new FolderSink(storage, tableFolders, null, 1, ifExists);
      return sink.committer(new Job(tables, format, sink, List.of()), layout, null);
    }

    List<DataFile> stage(FolderCommitter run, int part) throws IOException {
      return run.stage(
          part,
          sink -> sink.accept(ByteBuffer.wrap(parts.get(part)), layout.part(part).rows().count()));
    }
  }

  @TempDir Path temp;
  private final Map<Output, Map<String, String>> undisturbed = new HashMap<>();

  @BeforeEach
  void writeUndisturbed() throws IOException {
    for (Output plan : List.of(OLD, NEW, THIRD)) {
      undisturbed.put(plan, contents(folderWith(plan)));
    }
  }

  @Test
  void theManifestDescribesTheParts() throws IOException {
    Map<String, String> files = undisturbed.get(NEW);
    assertThat(files)
        .containsOnlyKeys("_SUCCESS", "_manifest.json", "part-00000", "part-00001", "part-00002");
    JsonNode manifest = new ObjectMapper().readTree(files.get("_manifest.json"));
    assertThat(manifest.at("/plan/spec/seed").asLong()).isEqualTo(2);
    assertThat(manifest.get("parts"))
        .hasSize(3)
        .allSatisfy(part -> {
          String text = files.get(part.get("name").asText());
          CRC32C checksum = new CRC32C();
          checksum.update(text.getBytes(UTF_8));
          assertThat(part.get("rows").asLong()).isEqualTo(text.lines().count());
          assertThat(part.get("bytes").asLong()).isEqualTo(text.length());
          assertThat(Long.parseLong(part.get("crc32c").asText(), 16))
              .isEqualTo(checksum.getValue());
        });
  }

  @Test
  void aStoredManifestOfVersionOneStillOpens() throws IOException {
    Path folder = Files.createDirectory(temp.resolve("stored"));
    try (InputStream golden =
        FolderCommitterTest.class.getResourceAsStream("/golden/manifest-1.json")) {
      Files.copy(golden, folder.resolve("_manifest.json"));
    }
    Spec spec =
        Colspecs.parse(42, 10, List.of("i:1:5:u:0", "bd:1:9:z:7", "s:5:9:u:0", "m:3:1:u:0"));
    Plan plan = Samples.plan(storage(folder));
    assertThat(SpecReader.stored("", plan.spec())).isEqualTo(spec);
    assertThat(plan.format()).isEqualTo(FormatSettings.of(PigText.DEFAULT));
    assertThat(plan.layout().tables())
        .containsExactly(
            new PartLayout.TableParts("data", new RowRange(1, 9), new PartCounts(2, 2), 2));
  }

  @ParameterizedTest
  @CsvSource({"false,false", "true,false", "true,true"})
  void aKillAtAnyStepLeavesNothingThatLooksWholeAndCanBeResumed(
      boolean overEarlierOutput, boolean samePlan) throws IOException {
    Output earlier = samePlan ? NEW : OLD;
    for (int step = 0; ; step++) {
      Path folder = overEarlierOutput ? folderWith(earlier) : newFolder();
      if (!killed(folder, step, NEW, overEarlierOutput ? OVERWRITE : IfExists.REFUSE)) {
        assertThat(step).isGreaterThan(15);
        return;
      }
      assertNoSuccessOverPartialData(folder);
      run(storage(folder), NEW, new IfExists(step == 0, true));
      assertThat(contents(folder)).as("killed at step %d", step).isEqualTo(undisturbed.get(NEW));
    }
  }

  @Test
  void aKillAtAnyStepOfAnOverwriteWithTableFoldersCanBeResumedOrOverwritten() throws IOException {
    Output first = tables(1, "a");
    Output both = tables(2, "a", "b");
    Map<String, String> expected = contents(folderWith(both));
    assertThat(expected)
        .containsKeys("a/.pig_schema", "b/.pig_schema", "a/part-00001", "b/part-00000");
    for (int step = 1; ; step++) {
      for (IfExists then : List.of(RESUME, OVERWRITE)) {
        Path folder = folderWith(first);
        if (!killed(folder, step, both, OVERWRITE)) {
          return;
        }
        run(storage(folder), both, then);
        assertThat(contents(folder)).as("killed at step %d", step).isEqualTo(expected);
      }
    }
  }

  @Test
  void anOverwriteRefusesToDropATableOrToFollowAManifestOutOfItsFolder() throws IOException {
    Path folder = folderWith(tables(1, "a", "b"));
    assertThatThrownBy(() -> run(storage(folder), tables(1, "a"), OVERWRITE))
        .hasMessageContaining("holds the table b");
    Path manifest = folder.resolve("_manifest.json");
    Manifest whole = Manifest.read(storage(folder), "_manifest.json");
    Files.writeString(
        manifest,
        Manifest.of(whole.plan(), whole.tasks(), List.of(whole.schemas().get(0).at("../.profile")))
            .text());
    assertThatThrownBy(() -> run(storage(folder), tables(1, "a", "b"), OVERWRITE))
        .hasMessageContaining("it lists other files than its plan has");
  }

  @ParameterizedTest
  @CsvSource({
    "true,'0\tb\n', 'line 1, changed during the run'",
    "false,'0\ta\n\n', map changed during the run"
  })
  void anInputThatChangesEndsTheRunAndKeepsItFromResuming(
      boolean beforeItIsRead, String changed, String fault) throws IOException {
    Path file = Files.writeString(temp.resolve("map"), "0\ta\n");
    Path folder = newFolder();
    Function<IfExists, Job> job =
        ifExists ->
            new Job(
                List.of(
                    TableSlice.of(
                        Selection.of(Colspecs.parse(1, 9, List.of("s:1:1:u:0:" + file))))),
                FormatSettings.of(PigText.DEFAULT),
                new FolderSink(storage(folder), false, 1L, 999, ifExists),
                List.of());
    Write write = Samples.plan(job.apply(IfExists.REFUSE));
    write.start();
    Resources read = beforeItIsRead ? null : Resources.holding(write.held());
    Files.writeString(file, changed);
    assertThatThrownBy(() ->
            write.finish(
                0,
                write
                    .newWorker(read != null ? read : Resources.holding(write.held()), 1)
                    .run(0, Map.of()),
                NO_TABLES))
        .hasStackTraceContaining(fault);
    assertThat(withoutTemporary(folder)).isEmpty();
    assertThatThrownBy(() -> Samples.run(job.apply(RESUME)))
        .hasMessageContaining("map, which has changed since");
  }

  @Test
  void aCommitRefusesAFileThatIsNotTheOneATaskReturned() throws IOException {
    FolderCommitter run = NEW.into(storage(newFolder()), IfExists.REFUSE);
    writeParts(NEW, run);
    assertThatThrownBy(() -> run.commit(List.of(new DataFile("part-00000", 6, 1, "00000000"))))
        .hasMessageContaining("different bytes");
  }

  private static Output tables(long seed, String... names) {
    Spec spec =
        new Spec(
            seed,
            Stream.of(names)
                .map(name -> new Table(name, 4, List.of(Colspecs.column("c", "i:1:9:u:0"))))
                .toList());
    BoundSpec bound = new BoundSpec(spec);
    return plan(
        Stream.of(names).map(name -> TableSlice.allOf(bound, name)).toList(),
        PigText.DEFAULT,
        true,
        2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSecondKillDoesNoHarmEither(boolean resumes) throws IOException {
    Output second = resumes ? NEW : THIRD;
    for (int first = 1; ; first++) {
      for (int then = 0; ; then++) {
        Path folder = folderWith(OLD);
        if (!killed(folder, first, NEW, OVERWRITE)) {
          return;
        }
        boolean killedAgain = killed(folder, then, second, resumes ? RESUME : OVERWRITE);
        assertNoSuccessOverPartialData(folder);
        run(storage(folder), second, resumes || then > 0 ? RESUME : OVERWRITE);
        assertThat(contents(folder))
            .as("killed at steps %d and %d", first, then)
            .isEqualTo(undisturbed.get(second));
        if (!killedAgain) {
          break;
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRunThatIsOvertakenAtAnyStepNeverMixesWithTheOther(boolean overwrites) throws IOException {
    IfExists ifExists = overwrites ? OVERWRITE : IfExists.REFUSE;
    for (int step = 0; ; step++) {
      Path folder = overwrites ? folderWith(OLD) : newFolder();
      List<Output> succeeded = new ArrayList<>();
      InterruptedStorage paused =
          new InterruptedStorage(
              storage(folder), step, () -> tryRun(storage(folder), THIRD, ifExists, succeeded));
      tryRun(paused, NEW, ifExists, succeeded);
      if (!paused.wasInterrupted()) {
        return;
      }
      assertThat(succeeded).as("paused at step %d", step).isNotEmpty();
      assertThat(withoutTemporary(folder))
          .as("paused at step %d", step)
          .isEqualTo(undisturbed.get(succeeded.get(succeeded.size() - 1)));
    }
  }

  @Test
  void aRetriedCommitFinishesWhatItsFirstTryLeft() throws IOException {
    for (int step = 0; ; step++) {
      Path folder = folderWith(OLD);
      InterruptedStorage storage = new InterruptedStorage(storage(folder), step, KILL);
      FolderCommitter run = NEW.into(storage, OVERWRITE);
      try {
        writeParts(NEW, run);
      } catch (InterruptedStorage.Killed beforeTheCommit) {
        continue;
      }
      try {
        run.commit(List.of());
        return;
      } catch (InterruptedStorage.Killed inTheCommit) {
        run.commit(List.of());
      }
      assertThat(contents(folder)).as("killed at step %d", step).isEqualTo(undisturbed.get(NEW));
    }
  }

  @Test
  void duplicateAndLateAttemptsLeaveNothingExtra() throws IOException {
    Path folder = newFolder();
    FolderCommitter run = NEW.into(storage(folder), IfExists.REFUSE);
    writeParts(NEW, run);
    writeParts(NEW, run);
    run.commit(List.of());
    NEW.stage(run, 0);
    run.commit(List.of());
    assertThat(contents(folder)).isEqualTo(undisturbed.get(NEW));
  }

  @Test
  void startAndCommitMakeAsManyCallsForAThousandPartsAsForTwo() throws IOException {
    assertThat(callsToStartAndCommit(1000)).isEqualTo(callsToStartAndCommit(2)).isPositive();
  }

  private int callsToStartAndCommit(long parts) throws IOException {
    Output plan =
        plan(Selection.of(Colspecs.parse(1, 1000, List.of("i:1:5:u:0"))), PigText.DEFAULT, parts);
    Storage real = storage(folderWith(plan));
    AtomicInteger calls = new AtomicInteger();
    Storage counted =
        (Storage)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Storage.class},
                (proxy, method, arguments) -> {
                  calls.incrementAndGet();
                  return method.invoke(real, arguments);
                });
    FolderCommitter run = plan.into(counted, OVERWRITE);
    run.start();
    int toStart = calls.get();
    writeParts(plan, run);
    calls.set(0);
    run.commit(List.of());
    return toStart + calls.get();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOustedRunDoesNotTakeAnEarlierOutputOfItsPlanForItsOwn(boolean otherGaveUp)
      throws IOException {
    Path folder = folderWith(NEW);
    FolderCommitter ousted = NEW.into(storage(folder), OVERWRITE);
    ousted.start();
    FolderCommitter other = NEW.into(storage(folder), OVERWRITE);
    writeParts(NEW, other);
    if (otherGaveUp) {
      other.abandon();
    }

    assertThatThrownBy(() -> NEW.stage(ousted, 0)).isInstanceOf(ClaimLostException.class);
    assertThatThrownBy(() -> ousted.commit(List.of())).isInstanceOf(ClaimLostException.class);
    assertThatThrownBy(ousted::committed).isInstanceOf(ClaimLostException.class);
    ousted.abandon();
    assertThat(writeParts(NEW, NEW.into(storage(folder), RESUME))).isEmpty();
  }

  @Test
  void aResumedOverwriteKeepsNoOldPartEvenOfTheSamePlan() throws IOException {
    Path folder = folderWith(NEW);
    Files.write(
        folder.resolve("part-00001"), new byte[undisturbed.get(NEW).get("part-00001").length()]);
    FolderCommitter interrupted = NEW.into(storage(folder), OVERWRITE);
    interrupted.start();
    NEW.stage(interrupted, 0);

    run(storage(folder), NEW, new IfExists(true, true));
    assertThat(contents(folder)).isEqualTo(undisturbed.get(NEW));
  }

  @Test
  void resumingAFinishedFolderRemakesAMissingPart() throws IOException {
    Path folder = folderWith(NEW);
    Files.delete(folder.resolve("part-00001"));
    FolderCommitter run = NEW.into(storage(folder), RESUME);
    assertThat(writeParts(NEW, run)).containsExactly(1);
    run.commit(List.of());
    assertThat(contents(folder)).isEqualTo(undisturbed.get(NEW));
  }

  @Test
  void resumingRemakesOnlyWhatLacksAValidReceipt() throws IOException {
    Path folder = newFolder();
    FolderCommitter first = OLD.into(storage(folder), IfExists.REFUSE);
    writeParts(OLD, first);
    Files.delete(find(folder, "part-00001"));
    Files.writeString(find(folder, "part-00002"), "cut short");
    assertThatThrownBy(() -> first.commit(List.of()))
        .hasMessageContaining("part-00001 was written, but is now missing");

    FolderCommitter second = OLD.into(storage(folder), RESUME);
    assertThat(writeParts(OLD, second)).containsExactly(1, 2);
    second.commit(List.of());
    assertThat(contents(folder)).isEqualTo(undisturbed.get(OLD));
  }

  @Test
  void resumingRefusesAnotherPlanAndSaysHowItDiffers() throws IOException {
    Path folder = newFolder();
    writeParts(OLD, OLD.into(storage(folder), IfExists.REFUSE));
    Map<String, String> before = contents(folder);
    Selection otherColumns =
        Selection.of(Colspecs.parse(1, 20, List.of("i:1:5:u:0")), Colspecs.TABLE);
    Map<Output, String> differences =
        Map.of(
            plan(9, 4),
            "has seed 1, not 9",
            plan(1, 5),
            "is cut into 4 shards",
            plan(otherColumns, PigText.DEFAULT, 4),
            "has other columns",
            plan(
                List.of(OLD.tables().get(0).withRows(new RowRange(0, 9))),
                PigText.DEFAULT,
                false,
                4),
            "has rows 0:20 of 20",
            plan(OLD.tables(), new PigText(","), false, 4),
            "another format");

    differences.forEach((plan, difference) ->
        assertThatThrownBy(() -> run(storage(folder), plan, new IfExists(true, true)))
            .isInstanceOf(BadRequestException.class)
            .hasMessageContaining(difference));
    assertThat(contents(folder)).isEqualTo(before);
    Path staged = find(folder, "plan.json");
    Files.writeString(staged, Files.readString(staged).replace(Version.current(), "9.9"));
    assertThatThrownBy(() -> run(storage(folder), NEW, RESUME))
        .hasMessageContaining("was made by another Rowmill (9.9)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"notes.txt", ".hidden", "part-00009", "sub/file", "_temporary/0/task"})
  void nothingIsReplacedInAFolderThatHoldsAStranger(String stranger) throws IOException {
    Path folder = folderWith(OLD);
    Files.createDirectories(folder.resolve(stranger).getParent());
    Files.writeString(folder.resolve(stranger), "mine");
    Map<String, String> before = contents(folder);

    assertThatThrownBy(() -> run(storage(folder), NEW, OVERWRITE))
        .isInstanceOf(BadRequestException.class)
        .hasMessageContaining("which Rowmill did not write");
    assertThat(contents(folder)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                      | damaged
          {"manifestVersion": 1   | damaged
          {"files": ["a"]}        | damaged
          null                    | damaged
          {"manifestVersion": 3}  | from a newer Rowmill
          """)
  void anUnreadableManifestIsRefused(String manifest, String cause) throws IOException {
    Path folder = folderWith(OLD);
    Files.writeString(folder.resolve("_manifest.json"), manifest);
    assertThatThrownBy(() -> run(storage(folder), NEW, OVERWRITE))
        .isInstanceOf(BadRequestException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aFileThatAppearsUnderAPartsNameIsNotReplaced() throws IOException {
    Path folder = newFolder();
    FolderCommitter run = NEW.into(storage(folder), IfExists.REFUSE);
    writeParts(NEW, run);
    Files.writeString(folder.resolve("part-00001"), "mine");
    assertThatThrownBy(() -> run.commit(List.of())).hasMessageContaining("part-00001");
    assertThat(withoutTemporary(folder)).isEqualTo(Map.of("part-00001", "mine"));
  }

  @Test
  void anEarlierOutputStaysWholeUntilTheNewOneIs() throws IOException {
    Path folder = folderWith(OLD);
    FolderCommitter run = NEW.into(storage(folder), OVERWRITE);
    writeParts(NEW, run);
    run.abandon();
    assertThat(withoutTemporary(folder)).isEqualTo(undisturbed.get(OLD));
  }

  private void assertNoSuccessOverPartialData(Path folder) throws IOException {
    if (Files.exists(folder.resolve("_SUCCESS"))) {
      assertThat(withoutTemporary(folder)).isIn(undisturbed.values());
    }
  }

  private static boolean killed(Path folder, int step, Output plan, IfExists ifExists)
      throws IOException {
    try {
      run(new InterruptedStorage(storage(folder), step, KILL), plan, ifExists);
      return false;
    } catch (InterruptedStorage.Killed e) {
      return true;
    }
  }

  private static void tryRun(
      Storage storage, Output plan, IfExists ifExists, List<Output> succeeded) {
    try {
      FolderCommitter run = run(storage, plan, ifExists);
      run.committed();
      succeeded.add(plan);
    } catch (IOException | BadRequestException lost) {
      assertThat(succeeded).doesNotContain(plan);
    }
  }

  private static FolderCommitter run(Storage storage, Output plan, IfExists ifExists)
      throws IOException {
    FolderCommitter run = plan.into(storage, ifExists);
    writeParts(plan, run);
    run.commit(List.of());
    return run;
  }

  private static List<Integer> writeParts(Output plan, FolderCommitter run) throws IOException {
    run.start();
    Set<Integer> kept = run.kept().keySet();
    List<Integer> written =
        IntStream.range(0, plan.layout().parts())
            .filter(part -> !kept.contains(part))
            .boxed()
            .toList();
    for (int part : written) {
      plan.stage(run, part);
    }
    return written;
  }

  private static Output plan(Selection selection, Format format, long shards) {
    return plan(List.of(TableSlice.of(selection)), format, false, (int) shards);
  }

  private static Output plan(
      List<TableSlice> tables, Format format, boolean tableFolders, int shards) {
    PartLayout layout =
        new PartLayout(
            tables.stream()
                .map(table -> new PartLayout.TableParts(table, new PartCounts(shards, shards)))
                .toList());
    List<FileEncoder> encoders =
        tables.stream()
            .map(table ->
                new FileEncoder(new TableGenerator(table, NO_TABLES), FormatSettings.of(format)))
            .toList();
    List<byte[]> parts = new ArrayList<>();
    for (int part = 0; part < layout.parts(); part++) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try {
        encoders
            .get(layout.part(part).tableIndex())
            .writeFile(layout.part(part).rows(), 1, ByteSink.to(Channels.newChannel(bytes)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      parts.add(bytes.toByteArray());
    }
    return new Output(tables, FormatSettings.of(format), tableFolders, layout, parts);
  }

  private static Output plan(long seed, long shards) {
    return plan(
        Selection.of(Colspecs.parse(seed, 20, List.of("s:8:100:z:5"))), PigText.DEFAULT, shards);
  }

  private Path newFolder() throws IOException {
    return Files.createTempDirectory(temp, "out [*]");
  }

  private Path folderWith(Output plan) throws IOException {
    Path folder = newFolder();
    run(storage(folder), plan, IfExists.REFUSE);
    return folder;
  }

  private static Storage storage(Path folder) {
    return new InterruptedStorage(Storage.at(Location.parse(folder.toString())));
  }

  private static Path find(Path folder, String prefix) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths
          .filter(path -> path.getFileName().toString().startsWith(prefix))
          .findFirst()
          .orElseThrow();
    }
  }

  private static Map<String, String> withoutTemporary(Path folder) throws IOException {
    Map<String, String> contents = contents(folder);
    contents.keySet().removeIf(name -> name.startsWith("_temporary"));
    return contents;
  }

  private static Map<String, String> contents(Path folder) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.skip(1).toList()) {
        contents.put(
            folder.relativize(path).toString(),
            Files.isDirectory(path) ? "a folder" : Files.readString(path));
      }
    }
    return contents;
  }
}
