package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.Program;
import dev.rowmill.contract.Program.Exit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * verify and its repair, on a stored folder of this manifest version. Later versions must pass on
 * the same folder.
 */
class VerifyTest {
  private static final Path STORED =
      Program.CHECKOUT.resolve("runners/direct/src/test/stored/manifest-1");

  @TempDir Path dir;

  private Path out;

  @BeforeEach
  void copy() throws IOException {
    out = dir.resolve("out");
    for (String name : content(STORED).keySet()) {
      Files.createDirectories(out.resolve(name).getParent());
      Files.copy(STORED.resolve(name), out.resolve(name));
    }
  }

  @Test
  void aWholeFolderPasses() throws Exception {
    assertThat(InProcess.rowmill(dir, "verify out").succeeded().err()).startsWith("out is whole: ");
  }

  @Test
  void eachFaultIsNamedAndOnlyDamagedFilesAreRemade() throws Exception {
    Folders.flipABit(out.resolve("people/part-00000.tsv"));
    Folders.flipABit(out.resolve("people/.pig_schema"));
    Files.writeString(out.resolve("orders/part-00000.tsv"), "cut");
    Files.delete(out.resolve("orders/part-00001.tsv"));
    Files.delete(out.resolve("_SUCCESS"));
    Files.writeString(out.resolve("notes.txt"), "mine");
    FileTime untouched = Files.getLastModifiedTime(out.resolve("people/part-00001.tsv"));

    Exit exit = InProcess.rowmill(dir, "verify out");

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out())
        .hasLineCount(5)
        .contains(
            "people/part-00000.tsv has the checksum",
            "people/.pig_schema has the checksum",
            "orders/part-00000.tsv has 3 bytes",
            "orders/part-00001.tsv is missing",
            "_SUCCESS is missing");
    assertThat(InProcess.rowmill(dir, "verify out --repair").succeeded().err())
        .startsWith("Repaired 5 files");
    assertThat(Files.getLastModifiedTime(out.resolve("people/part-00001.tsv")))
        .isEqualTo(untouched);
    Files.delete(out.resolve("notes.txt"));
    assertThat(content(out)).isEqualTo(content(STORED));
  }

  @Test
  void aStrangerNamedLikeAPartIsAFaultThatARepairLeaves() throws Exception {
    Files.writeString(out.resolve("orders/part-00009.tsv"), "mine");
    Folders.flipABit(out.resolve("orders/.pig_schema"));

    Exit exit = InProcess.rowmill(dir, "verify out --repair");

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out()).contains("orders/part-00009.tsv is named like a part");
    assertThat(content(out))
        .containsAllEntriesOf(content(STORED))
        .containsEntry("orders/part-00009.tsv", "mine");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "manifestVersion" : 1 | "manifestVersion" : 99 | 2 | from a newer Rowmill
          "parts" : [           | "parts" [              | 2 | is damaged or not Rowmill's
          "orders/part-00001    | "../part-00001         | 2 | is damaged or not Rowmill's
          "orders"              | ".."                   | 2 | is damaged or not Rowmill's
          "rows" : 6,           | "rows" : 7,            | 2 | other rows than its plan
          "seed" : 3             | "seed" : 4             | 1 | other bytes than the manifest records
          """)
  void aManifestThatIsWrongChangesNothing(String text, String changed, int code, String cause)
      throws Exception {
    Path manifest = out.resolve("_manifest.json");
    Files.writeString(manifest, Files.readString(manifest).replace(text, changed));
    Folders.flipABit(out.resolve("orders/part-00001.tsv"));
    Map<String, String> before = content(dir);

    Exit exit = InProcess.rowmill(dir, "verify out --repair");

    assertThat(exit.err()).contains(cause).hasLineCount(1);
    assertThat(exit.code()).isEqualTo(code);
    assertThat(content(dir)).isEqualTo(before);
  }

  @Test
  void aRepairNeedsTheInputsAsTheyWere() throws Exception {
    Path input = Files.writeString(dir.resolve("in"), "a\nb\nc\n");
    InProcess.rowmill(dir, "-i in -m 2 -f added i:1:9:u:0").succeeded();
    String whole = Folders.digest(Folders.parts(dir.resolve("added")));
    Files.delete(dir.resolve("added/part-00000"));

    Files.writeString(input, "a\nb\nX\n");
    assertThat(InProcess.rowmill(dir, "verify added --repair").err()).contains("in has changed");
    Files.delete(input);
    assertThat(InProcess.rowmill(dir, "verify added --repair").err()).contains("in is missing");
    Files.writeString(input, "a\nb\nc\n");
    InProcess.rowmill(dir, "verify added --repair").succeeded();
    assertThat(Folders.digest(Folders.parts(dir.resolve("added")))).isEqualTo(whole);
  }

  private static Map<String, String> content(Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file).toString(), Files.readString(file));
      }
    }
    return files;
  }
}
