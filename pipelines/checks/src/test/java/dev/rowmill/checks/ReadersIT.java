package dev.rowmill.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.AwkwardTables;
import dev.rowmill.contract.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every format in Arrow, pandas, polars and DuckDB, by default and with dictionaries. */
@Tag("installed")
class ReadersIT {
  @Test
  void everyReaderFindsTheValuesOfJsonLines(@TempDir Path dir) throws Exception {
    // Through the launcher, since Pig brings an Avro of its own to this class path.
    AwkwardTables.spec(dir);
    List<String> files =
        new ArrayList<>(
            List.of(
                "types.jsonl",
                "types-none.parquet --compression none",
                "types-snappy.parquet",
                "types-gzip.parquet --compression gzip",
                "types-zstd.parquet --compression zstd",
                "types.arrow",
                "types.arrows --compression zstd",
                "mixed.arrow --compression zstd",
                "mixed.arrows",
                "near.jsonl",
                "near.parquet",
                "mixed.jsonl",
                "mixed.parquet",
                "texts.avro"));
    for (String table : List.of("texts", "quotes", "blanks")) {
      files.addAll(List.of(table + ".jsonl", table + ".csv", table + ".tsv"));
    }
    for (String file : files) {
      Program.rowmill(
              dir, "awkward.yaml --table " + file.replaceFirst("[-.].*", "") + " -f " + file)
          .succeeded();
    }
    List<String> command =
        List.of(
            Program.installed("READERS_HOME").resolve("bin/python").toString(),
            Program.CHECKOUT.resolve("pipelines/checks/src/test/resources/readers.py").toString(),
            Program.CHECKOUT.resolve("docs/command-line.md").toString());
    assertThat(Program.run(dir, Map.of(), command).succeeded().out().lines())
        .hasSize(82)
        .contains(
            "Arrow with dictionaries: types-zstd.parquet",
            "polars: mixed.arrows",
            "polars by default: quotes.tsv",
            "pandas as documented: texts.csv");
  }
}
