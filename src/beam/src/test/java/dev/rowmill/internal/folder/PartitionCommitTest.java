package dev.rowmill.internal.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.format.PigText;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Write;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commit of tasks that have several files each. */
class PartitionCommitTest {
  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource({"c1,c2", "c1,", ",c1"})
  void aKillAtAnyStepOfAnOverwriteLeavesNoMixtureAndIsResumedOrOverwritten(
      String before, String after) throws IOException {
    Map<String, String> old = Samples.content(folderWith(1, before));
    Map<String, String> next = Samples.content(folderWith(2, after));
    for (int step = 0; ; step++) {
      for (boolean resumes : List.of(true, false)) {
        Path folder = folderWith(1, before);
        try {
          run(
              new InterruptedStorage(
                  Samples.storage(folder),
                  step,
                  () -> {
                    throw new InterruptedStorage.Killed();
                  }),
              2,
              after,
              new IfExists(true, false));
          assertThat(step).isGreaterThan(20);
          return;
        } catch (InterruptedStorage.Killed killed) {
          Map<String, String> left = Samples.content(folder);
          left.keySet().removeIf(name -> name.startsWith("_temporary/"));
          assertThat(!left.containsKey("_SUCCESS") || left.equals(old) || left.equals(next))
              .as("killed at step %d", step)
              .isTrue();
        }
        run(new InterruptedStorage(Samples.storage(folder)), 2, after, new IfExists(true, resumes));
        assertThat(Samples.content(folder)).as("killed at step %d", step).isEqualTo(next);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../c1=0/part-00000", "c1=0/../../part-00000", "c1=0/notes", "part-00000"})
  void aManifestCannotLeadOutOfItsPartitions(String path) throws IOException {
    Path folder = folderWith(1, "c1");
    Manifest whole = Manifest.read(Samples.storage(folder), FolderNames.MANIFEST);
    Files.writeString(
        folder.resolve(FolderNames.MANIFEST),
        Manifest.of(whole.plan(), List.of(List.of(whole.parts().get(0).at(path))), List.of())
            .text());

    assertThatThrownBy(() -> Samples.plan(Samples.storage(folder)))
        .hasMessageContaining("it lists other files than its plan has");
  }

  private Path folderWith(long seed, String partitionBy) throws IOException {
    Path folder = Files.createTempDirectory(temp, "out");
    run(new InterruptedStorage(Samples.storage(folder)), seed, partitionBy, IfExists.REFUSE);
    return folder;
  }

  /** On one thread, so that each step comes at its own count. */
  private static void run(Storage storage, long seed, String partitionBy, IfExists ifExists)
      throws IOException {
    Table table =
        Colspecs.parse(seed, 40, List.of("i:1:4:u:0", "i:1:4:u:0"))
            .tables()
            .get(0)
            .withPartitionBy(Stream.ofNullable(partitionBy).toList());
    Write write =
        Samples.plan(
            new Job(
                List.of(TableSlice.of(Selection.of(Spec.of(seed, table)))),
                FormatSettings.of(PigText.DEFAULT),
                new FolderSink(storage, false, 2L, 999, ifExists),
                List.of()));
    Resources none = new Resources(Map.of());
    write.start();
    Map<Integer, List<byte[]>> received = new HashMap<>();
    write
        .shuffle()
        .ifPresent(shuffle ->
            shuffle
                .newScanner(none)
                .scan(0, new BitSet(), (task, bytes) -> received.put(task, List.of(bytes))));
    BitSet finished = write.finishedTasks();
    for (int task = finished.nextClearBit(0);
        task < write.tasks();
        task = finished.nextClearBit(task + 1)) {
      write.newWorker(none, 1).runShuffled(task, received.getOrDefault(task, List.of()));
    }
    write.finish(0, null, none);
  }
}
