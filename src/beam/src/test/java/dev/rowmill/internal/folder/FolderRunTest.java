package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowmill.format.Format;
import dev.rowmill.format.PigText;
import dev.rowmill.internal.generate.Resources;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.input.Location;
import dev.rowmill.internal.plan.Cut;
import dev.rowmill.internal.plan.Division;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.write.RangeEncoder;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderRunTest {
  private static final IfExists OVERWRITE = new IfExists(true, false);
  private static final IfExists RESUME = new IfExists(false, true);
  private static final Plan OLD = plan(1, 4);
  private static final Plan NEW = plan(2, 3);
  private static final Plan THIRD = plan(3, 2);
  private static final InterruptedStorage.Interruption KILL =
      () -> {
        throw new InterruptedStorage.Killed();
      };

  private static final Map<List<Object>, RangeEncoder> ENCODERS = new HashMap<>();

  @TempDir Path temp;
  private final Map<Plan, Map<String, String>> undisturbed = new HashMap<>();

  @BeforeEach
  void writeUndisturbed() throws IOException {
    for (Plan plan : List.of(OLD, NEW, THIRD)) {
      undisturbed.put(plan, contents(folderWith(plan)));
    }
  }

  @Test
  void theManifestDescribesTheParts() throws IOException {
    Map<String, String> files = undisturbed.get(NEW);
    assertThat(files)
        .containsOnlyKeys("_SUCCESS", "_manifest.json", "part-00000", "part-00001", "part-00002");
    JsonNode manifest = new ObjectMapper().readTree(files.get("_manifest.json"));
    assertThat(manifest.at("/plan/division/spec/seed").asLong()).isEqualTo(2);
    assertThat(manifest.get("parts"))
        .hasSize(3)
        .allSatisfy(
            part -> {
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
    try (InputStream golden = FolderRunTest.class.getResourceAsStream("/golden/manifest-1.json")) {
      Files.copy(golden, folder.resolve("_manifest.json"));
    }
    Spec spec =
        Colspecs.parse(42, 10, List.of("i:1:5:u:0", "bd:1:9:z:7", "s:5:9:u:0", "m:3:1:u:0"));
    assertThat(FolderRun.storedPlan(storage(folder)))
        .contains(
            new Plan(
                "0.1.0-SNAPSHOT",
                new Division(
                    spec,
                    List.of(new Division.Share("data", new RowRange(1, 9), new Cut(2, 2), 2))),
                PigText.DEFAULT,
                false));
  }

  @ParameterizedTest
  @CsvSource({"false,false", "true,false", "true,true"})
  void aKillAtAnyStepLeavesNothingThatLooksWholeAndCanBeResumed(
      boolean overEarlierOutput, boolean samePlan) throws IOException {
    Plan earlier = samePlan ? NEW : OLD;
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
    Plan first = tables(1, "a");
    Plan both = tables(2, "a", "b");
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
    Files.writeString(manifest, Files.readString(manifest).replace("b/.pig_schema", "../.profile"));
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
    Supplier<Plan> plan =
        () ->
            plan(
                Selection.of(Colspecs.parse(1, 9, List.of("s:1:1:u:0:" + file))),
                PigText.DEFAULT,
                2);
    Path folder = newFolder();
    FolderRun run = new FolderRun(storage(folder), plan.get(), IfExists.REFUSE);
    run.start();
    if (!beforeItIsRead) {
      writeParts(run);
    }
    Files.writeString(file, changed);

    assertThatThrownBy(
            () -> {
              writeParts(run);
              run.commit();
            })
        .hasStackTraceContaining(fault);
    assertThat(withoutTemporary(folder)).isEmpty();
    assertThatThrownBy(() -> run(storage(folder), plan.get(), RESUME))
        .hasMessageContaining("map, which has changed since");
  }

  private static Plan tables(long seed, String... names) {
    Spec spec =
        new Spec(
            seed,
            Stream.of(names)
                .map(name -> new Table(name, 4, List.of(Colspecs.column("c", "i:1:9:u:0"))))
                .toList());
    return Plan.of(
        Stream.of(names).map(name -> Selection.of(spec, name)).toList(),
        PigText.DEFAULT,
        true,
        2L,
        1000);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSecondKillDoesNoHarmEither(boolean resumes) throws IOException {
    Plan second = resumes ? NEW : THIRD;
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
      List<Plan> succeeded = new ArrayList<>();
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
      FolderRun run = new FolderRun(storage, NEW, OVERWRITE);
      try {
        writeParts(run);
      } catch (InterruptedStorage.Killed beforeTheCommit) {
        continue;
      }
      try {
        run.commit();
        return;
      } catch (InterruptedStorage.Killed inTheCommit) {
        run.commit();
      }
      assertThat(contents(folder)).as("killed at step %d", step).isEqualTo(undisturbed.get(NEW));
    }
  }

  @Test
  void duplicateAndLateAttemptsLeaveNothingExtra() throws IOException {
    Path folder = newFolder();
    FolderRun run = new FolderRun(storage(folder), NEW, IfExists.REFUSE);
    writeParts(run);
    writeParts(run);
    run.commit();
    run.writePart(0, encoder(NEW, 0));
    run.commit();
    assertThat(contents(folder)).isEqualTo(undisturbed.get(NEW));
  }

  @Test
  void startAndCommitMakeAsManyCallsForAThousandPartsAsForTwo() throws IOException {
    assertThat(callsToStartAndCommit(1000)).isEqualTo(callsToStartAndCommit(2)).isPositive();
  }

  private int callsToStartAndCommit(long parts) throws IOException {
    Plan plan =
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
    FolderRun run = new FolderRun(counted, plan, OVERWRITE);
    run.start();
    int toStart = calls.get();
    writeParts(run);
    calls.set(0);
    run.commit();
    return toStart + calls.get();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOustedRunDoesNotTakeAnEarlierOutputOfItsPlanForItsOwn(boolean otherGaveUp)
      throws IOException {
    Path folder = folderWith(NEW);
    FolderRun ousted = new FolderRun(storage(folder), NEW, OVERWRITE);
    ousted.start();
    FolderRun other = new FolderRun(storage(folder), NEW, OVERWRITE);
    writeParts(other);
    if (otherGaveUp) {
      other.abandon();
    }

    assertThatThrownBy(() -> ousted.writePart(0, encoder(NEW, 0)))
        .isInstanceOf(ClaimLostException.class);
    assertThatThrownBy(ousted::commit).isInstanceOf(ClaimLostException.class);
    assertThatThrownBy(ousted::result).isInstanceOf(ClaimLostException.class);
    ousted.abandon();
    assertThat(writeParts(new FolderRun(storage(folder), NEW, RESUME))).isEmpty();
  }

  @Test
  void aResumedOverwriteKeepsNoOldPartEvenOfTheSamePlan() throws IOException {
    Path folder = folderWith(NEW);
    Files.write(
        folder.resolve("part-00001"), new byte[undisturbed.get(NEW).get("part-00001").length()]);
    FolderRun interrupted = new FolderRun(storage(folder), NEW, OVERWRITE);
    interrupted.start();
    interrupted.writePart(0, encoder(NEW, 0));

    run(storage(folder), NEW, new IfExists(true, true));
    assertThat(contents(folder)).isEqualTo(undisturbed.get(NEW));
  }

  @Test
  void resumingAFinishedFolderRemakesAMissingPart() throws IOException {
    Path folder = folderWith(NEW);
    Files.delete(folder.resolve("part-00001"));
    FolderRun run = new FolderRun(storage(folder), NEW, RESUME);
    assertThat(writeParts(run)).containsExactly(1);
    run.commit();
    assertThat(contents(folder)).isEqualTo(undisturbed.get(NEW));
  }

  @Test
  void resumingRemakesOnlyWhatLacksAValidReceipt() throws IOException {
    Path folder = newFolder();
    FolderRun first = new FolderRun(storage(folder), OLD, IfExists.REFUSE);
    writeParts(first);
    Files.delete(find(folder, "part-00001"));
    Files.writeString(find(folder, "part-00002"), "cut short");
    assertThatThrownBy(first::commit)
        .hasMessageContaining("part-00001 was written, but is now missing");

    FolderRun second = new FolderRun(storage(folder), OLD, RESUME);
    assertThat(writeParts(second)).containsExactly(1, 2);
    second.commit();
    assertThat(contents(folder)).isEqualTo(undisturbed.get(OLD));
  }

  @Test
  void resumingRefusesAnotherPlanAndSaysHowItDiffers() throws IOException {
    Path folder = newFolder();
    writeParts(new FolderRun(storage(folder), OLD, IfExists.REFUSE));
    Map<String, String> before = contents(folder);
    Selection otherColumns =
        Selection.of(Colspecs.parse(1, 20, List.of("i:1:5:u:0")), Colspecs.TABLE);
    Map<Plan, String> differences =
        Map.of(
            plan(9, 4),
            "has seed 1, not 9",
            plan(1, 5),
            "is cut into 4 shards",
            plan(otherColumns, OLD.format(), 4),
            "has other columns",
            plan(OLD.division().selection(0).withRows(new RowRange(0, 9)), OLD.format(), 4),
            "has rows 0:20 of 20",
            plan(OLD.division().selection(0), new PigText(","), 4),
            "another format",
            new Plan("9.9", OLD.division(), OLD.format(), false),
            "was made by Rowmill");

    differences.forEach(
        (plan, difference) ->
            assertThatThrownBy(() -> run(storage(folder), plan, new IfExists(true, true)))
                .isInstanceOf(BadRequestException.class)
                .hasMessageContaining(difference));
    assertThat(contents(folder)).isEqualTo(before);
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
      {"manifestVersion": 2}  | from a newer Rowmill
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
    FolderRun run = new FolderRun(storage(folder), NEW, IfExists.REFUSE);
    writeParts(run);
    Files.writeString(folder.resolve("part-00001"), "mine");
    assertThatThrownBy(run::commit).hasMessageContaining("part-00001");
    assertThat(withoutTemporary(folder)).isEqualTo(Map.of("part-00001", "mine"));
  }

  @Test
  void anEarlierOutputStaysWholeUntilTheNewOneIs() throws IOException {
    Path folder = folderWith(OLD);
    FolderRun run = new FolderRun(storage(folder), NEW, OVERWRITE);
    writeParts(run);
    run.abandon();
    assertThat(withoutTemporary(folder)).isEqualTo(undisturbed.get(OLD));
  }

  private void assertNoSuccessOverPartialData(Path folder) throws IOException {
    if (Files.exists(folder.resolve("_SUCCESS"))) {
      assertThat(withoutTemporary(folder)).isIn(undisturbed.values());
    }
  }

  private static boolean killed(Path folder, int step, Plan plan, IfExists ifExists)
      throws IOException {
    try {
      run(new InterruptedStorage(storage(folder), step, KILL), plan, ifExists);
      return false;
    } catch (InterruptedStorage.Killed e) {
      return true;
    }
  }

  private static void tryRun(Storage storage, Plan plan, IfExists ifExists, List<Plan> succeeded) {
    try {
      FolderRun run = run(storage, plan, ifExists);
      run.result();
      succeeded.add(plan);
    } catch (IOException | BadRequestException lost) {
      assertThat(succeeded).doesNotContain(plan);
    }
  }

  private static FolderRun run(Storage storage, Plan plan, IfExists ifExists) throws IOException {
    FolderRun run = new FolderRun(storage, plan, ifExists);
    writeParts(run);
    run.commit();
    return run;
  }

  private static List<Integer> writeParts(FolderRun run) throws IOException {
    run.start();
    BitSet kept = run.partsToKeep();
    List<Integer> written =
        IntStream.range(0, run.plan().division().parts())
            .filter(part -> !kept.get(part))
            .boxed()
            .toList();
    for (int part : written) {
      run.writePart(part, encoder(run.plan(), run.plan().division().part(part).share()));
    }
    return written;
  }

  private static Plan plan(Selection selection, Format format, long shards) {
    return Plan.of(List.of(selection), format, false, shards, 1_000_000);
  }

  private static Plan plan(long seed, long shards) {
    return plan(
        Selection.of(Colspecs.parse(seed, 20, List.of("s:8:100:z:5"))), PigText.DEFAULT, shards);
  }

  private static RangeEncoder encoder(Plan plan, int share) {
    Selection table = plan.division().selection(share);
    return ENCODERS.computeIfAbsent(
        List.of(table, plan.format()),
        unused ->
            new RangeEncoder(
                new TableGenerator(
                    table,
                    Resources.holding(MappingPlanner.DEFAULT.choose(List.of(table), 1).held())),
                plan.format()));
  }

  private Path newFolder() throws IOException {
    return Files.createTempDirectory(temp, "out [*]");
  }

  private Path folderWith(Plan plan) throws IOException {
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
