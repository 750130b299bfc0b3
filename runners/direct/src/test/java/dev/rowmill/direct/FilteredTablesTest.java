package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowmill.contract.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands on tables that leave rows out. The expected figures are counted in the files. */
class FilteredTablesTest {
  private static final String SPEC =
      """
      tables:
        p:
          rows: 30000
          where: id % 1000 >= 990
          columns: {id: {type: int, sequence: true}, total: {expr: sum(c.x)}}
        c:
          rows: {per: p, min: 0, max: 3, weights: [1, 1, 1, 1]}
          columns: {p: {references: p.id}, x: {type: int, max: 9}}
        none: {rows: 5000, where: x > 9, columns: {x: {type: int, max: 9}}}
      """;

  @TempDir Path dir;

  @BeforeEach
  void writeSpec() throws IOException {
    Files.writeString(dir.resolve("s.yaml"), SPEC);
  }

  @Test
  void previewExplainAndStatsTellOfTheRowsThatAreWritten() throws Exception {
    List<String> children = run("s.yaml --table c --no-header").lines().toList();
    long parents = children.stream().map(line -> line.split(",", 2)[0]).distinct().count();

    assertThat(run("preview s.yaml --table p"))
        .contains("p: the first kept rows of 30,000", "990", "999")
        .doesNotContain("989");
    assertThat(run("explain s.yaml"))
        .contains(
            "p: about 300 rows",
            "of 30,000 rows, those where id % 1000 >= 990",
            "none: about 0 rows");
    JsonNode tables =
        new ObjectMapper().readTree(run("stats s.yaml --json --html page.html")).get("tables");
    assertThat(tables.at("/p/rows").asInt()).isEqualTo(300);
    assertThat(tables.at("/none/rows").asInt(-1)).isZero();
    assertThat(tables.at("/c/rows").asInt()).isEqualTo(children.size());
    assertThat(tables.at("/c/columns/p/reference/joinedRows").asInt()).isEqualTo(children.size());
    assertThat(tables.at("/c/columns/p/reference/childlessParents").asLong())
        .isEqualTo(300 - parents);
    assertThat(tables.at("/p/columns/total/nulls").asLong()).isEqualTo(300 - parents);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet", "avro", "jsonl --compression gzip"})
  void aFolderWithEmptyPartsVerifiesAndIsRepaired(String format) throws Exception {
    run("s.yaml -m 50 -f out --format " + format);
    List<Path> parts =
        Folders.names(dir.resolve("out/p")).stream().map(dir.resolve("out/p")::resolve).toList();
    String digest = Folders.digest(parts);
    for (Path part : parts.subList(0, 5)) {
      Files.delete(part);
    }

    assertThat(InProcess.rowmill(dir, "verify out").code()).isEqualTo(1);
    run("verify out --repair");
    assertThat(Folders.digest(parts)).isEqualTo(digest);
  }

  @ParameterizedTest
  @ValueSource(strings = {"false", "id < 50"})
  void aSizeIsRefusedWhereMoreRowsWouldGiveNoMoreBytes(String where) throws Exception {
    Files.writeString(
        dir.resolve("s.yaml"),
        "tables: {t: {rows: 100, where: '"
            + where
            + "', columns: {id: {type: long, sequence: true}}}}");
    assertThat(InProcess.rowmill(dir, "explain s.yaml --size 100MB --format parquet").err())
        .contains("--size cannot choose");
  }

  private String run(String arguments) {
    return InProcess.rowmill(dir, arguments).succeeded().out();
  }
}
