package dev.rowmill.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.AwkwardTables;
import dev.rowmill.contract.ClusterContract;
import dev.rowmill.contract.Inputs;
import dev.rowmill.contract.Program;
import dev.rowmill.format.Avro;
import dev.rowmill.format.Csv;
import dev.rowmill.format.Format;
import dev.rowmill.format.JsonLines;
import dev.rowmill.format.Parquet;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every format in Arrow, pandas, polars and DuckDB, by default and with dictionaries. */
@Tag("installed")
class ReadersIT {
  @Test
  void everyReaderFindsTheValuesOfJsonLines(@TempDir Path dir) throws Exception {
    Spec spec = AwkwardTables.spec(dir);
    for (Table table : spec.tables()) {
      for (Format format : List.of(new JsonLines(), Csv.DEFAULT, Csv.TABS, Avro.DEFAULT)) {
        Files.write(
            dir.resolve(table.name() + format.extension()),
            Inputs.stream(Selection.of(spec, table.name()), format));
      }
    }
    for (Codec codec : Codec.values()) {
      Files.write(
          dir.resolve("types-" + codec.name().toLowerCase(Locale.ROOT) + ".parquet"),
          Inputs.stream(Selection.of(spec, "types"), new Parquet(codec)));
    }
    List<String> command =
        List.of(
            ClusterContract.installed("READERS_HOME").resolve("bin/python").toString(),
            Program.CHECKOUT.resolve("pipelines/checks/src/test/resources/readers.py").toString(),
            Program.CHECKOUT.resolve("docs/formats.md").toString());
    assertThat(Program.run(dir, Map.of(), command).succeeded().out().lines())
        .hasSize(57)
        .contains(
            "Arrow with dictionaries: types-zstd.parquet",
            "polars by default: quotes.tsv",
            "pandas as documented: texts.csv");
  }
}
