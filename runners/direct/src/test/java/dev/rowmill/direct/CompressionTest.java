package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.rowmill.beam.GenerateFiles;
import dev.rowmill.contract.Program.Exit;
import dev.rowmill.format.PigText;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.Codec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.beam.sdk.Pipeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compression levels, from the command line and from Java. */
class CompressionTest {
  private static final String ROWS = " -e 1 -r 20000 s:12:500:z:0 l:1:1B:u:0 s:20:9000:z:5";

  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource({
    "csv.gz, 1, 4, 9",
    "jsonl.zst, 1, 1, 19",
    "gz.parquet, 1, 4, 9",
    "zstd.parquet, 1, 1, 19",
    "avro --compression gzip, 1, 4, 9",
    "avro --compression zstd, 1, 1, 19"
  })
  void aHigherLevelIsSmallerAndTheDefaultIsAsDocumented(String ending, int low, int usual, int high)
      throws IOException {
    assertThat(file(ending + " --compression-level " + high).length)
        .isLessThan(file(ending + " --compression-level " + low).length);
    assertThat(file(ending)).isEqualTo(file(ending + " --compression-level " + usual));
  }

  @Test
  void everyLevelHoldsTheSameText() throws IOException {
    byte[] plain = file("csv");
    for (int level : new int[] {1, 5, 9}) {
      assertThat(
              new GZIPInputStream(
                  new ByteArrayInputStream(file("csv.gz --compression-level " + level))))
          .hasBinaryContent(plain);
      assertThat(
              new ZstdInputStream(
                  new ByteArrayInputStream(file("csv.zst --compression-level " + 2 * level))))
          .hasBinaryContent(plain);
    }
  }

  @Test
  void aFolderFromJavaHasTheLevelAndARepairKeepsIt() throws IOException {
    Pipeline pipeline = Pipeline.create();
    pipeline.apply(
        GenerateFiles.from(
                Colspecs.parse(1, 20_000, List.of("s:12:500:z:0", "l:1:1B:u:0", "s:20:9000:z:5")))
            .withCompressionLevel(9)
            .withFormat(PigText.DEFAULT.compressed(Codec.GZIP))
            .withShards(1)
            .to(dir.resolve("out").toString()));
    pipeline.run().waitUntilFinish();
    Path part = dir.resolve("out/part-00000.gz");
    byte[] expected = file("gz --compression-level 9");
    assertThat(part).hasBinaryContent(expected);

    Files.delete(part);
    InProcess.rowmill(dir, "verify --repair out").succeeded();
    assertThat(part).hasBinaryContent(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x.gz      | 10 | the level of gzip must be from 1 to 9, but is 10
          x.zst     | 0  | the level of zstd must be from 1 to 19, but is 0
          x.parquet | 3  | a compression level is for gzip and zstd, but the compression is snappy
          x.csv     | 0  | a compression level is for gzip and zstd, but the compression is none
          """)
  void aLevelThatTheCodecLacksIsRefused(String name, int level, String message) {
    assertThat(InProcess.rowmill(dir, "-f " + name + " --compression-level " + level + ROWS))
        .isEqualTo(new Exit(2, "", "rowmill: " + message + "\n"));
    assertThat(dir).isEmptyDirectory();
  }

  /** The end of a file's name, and any flags after it. */
  private byte[] file(String ending) throws IOException {
    InProcess.rowmill(dir, "--overwrite -f x." + ending + ROWS).succeeded();
    return Files.readAllBytes(dir.resolve("x." + ending.split(" ", 2)[0]));
  }
}
