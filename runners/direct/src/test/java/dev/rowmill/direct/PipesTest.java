package dev.rowmill.direct;

import static dev.rowmill.direct.InProcess.rowmill;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A spec on standard input, and Arrow's stream where its reader cannot seek. */
class PipesTest {
  private static final String SPEC = "tables: {t: {rows: 2, columns: {town: {file: towns.txt}}}}";

  @TempDir Path dir;

  @BeforeEach
  void writeTowns() throws IOException {
    Files.writeString(dir.resolve("towns.txt"), "Oslo\n");
  }

  @Test
  void aPipedSpecFindsItsFilesInTheWorkingDirectory() {
    assertThat(rowmill(dir, "-", "\uFEFF" + SPEC).succeeded().out())
        .isEqualTo("town\nOslo\nOslo\n");
    assertThat(rowmill(dir, "preview -", SPEC).succeeded().out()).contains("Oslo");
    rowmill(dir, "- -f out", SPEC).succeeded();
    rowmill(dir, "verify out").succeeded();
  }

  @Test
  void faultsOfAPipedSpecSayWhereItCameFrom() {
    assertThat(rowmill(dir, "-", "").err())
        .startsWith("rowmill: standard input:1: the file is empty");
    assertThat(rowmill(dir, "-", "\n" + SPEC.replace("rows", "rowz")).err())
        .contains("standard input:2:");
  }

  @Test
  void aMisspelledColumnsKeyIsOneFault() {
    assertThat(rowmill(dir, "-", SPEC.replace("columns", "colums")).err())
        .contains("did you mean 'columns'?")
        .hasLineCount(1);
  }

  @Test
  void onlyArrowsStreamIsWrittenLiveAndNeitherGoesToKafka() {
    assertThat(rowmill(dir, "- --rate 1K --format arrow", SPEC).succeeded().out()).contains("Oslo");
    assertThat(rowmill(dir, "- --rate 1K -f x.arrow", SPEC).err()).contains("x.arrows");
    assertThat(rowmill(dir, "explain - --format arrow -f kafka://127.0.0.1:1", SPEC).err())
        .contains("Kafka takes a record for each row");
    assertThat(dir.resolve("x.arrow")).doesNotExist();
  }

  @Test
  void arrowIsAFileInAFolderOrUnderAFilesNameAndElseAStream() throws IOException {
    for (String output : List.of("x.arrow", "x.FEATHER", "x.arrows", "out --format arrow")) {
      rowmill(dir, "- -f " + output, SPEC).succeeded();
    }

    for (String file : List.of("x.arrow", "x.FEATHER", "out/t/part-00000.arrow")) {
      assertThat(Files.readString(dir.resolve(file), ISO_8859_1))
          .startsWith("ARROW1")
          .endsWith("ARROW1");
    }
    assertThat(Files.readAllBytes(dir.resolve("x.arrows")))
        .startsWith(-1, -1, -1, -1)
        .endsWith(-1, -1, -1, -1, 0, 0, 0, 0);
    assertThat(rowmill(dir, "- --format arrow", "compression: snappy\n" + SPEC).succeeded().out())
        .contains("OsloOslo")
        .doesNotContain("ARROW1");
    assertThat(rowmill(dir, "- --format arrow --compression gzip", SPEC).err())
        .contains("Arrow can be compressed with zstd, and not with gzip");
  }
}
