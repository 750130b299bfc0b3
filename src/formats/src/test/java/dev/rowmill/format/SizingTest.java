package dev.rowmill.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.rowmill.Generated;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.language.RowCounts;
import dev.rowmill.internal.write.FileEncoder;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.internal.write.Sizing;
import dev.rowmill.parse.Scaling;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SizingTest {
  private static final long BYTES = 12_000_000;
  private static final Spec SPEC =
      Generated.spec(
          """
          tables:
            fixed: {rows: 20000, fixed: true, columns: {name: string}}
            parent: {rows: 1B, columns: {id: {type: long, sequence: true}, name: {references: fixed.name, distribution: zipf}}}
            child: {rows: {per: parent, min: 0, max: 6}, columns: {id: {references: parent.id}, other: {references: parent.id}, at: {type: timestamp, sorted: true}}}
          """);

  static Stream<Format> formats() {
    return Stream.of(
        PigText.DEFAULT,
        Csv.DEFAULT.compressed(Codec.GZIP),
        new JsonLines().compressed(Codec.ZSTD),
        new Sql(),
        Parquet.DEFAULT,
        new Parquet(Codec.ZSTD),
        Arrow.FILE,
        new Avro(Codec.NONE),
        new Avro(Codec.ZSTD));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void theFilesComeWithinFivePercentOfTheSize(Format format) throws IOException {
    List<TableSlice> tables =
        atScale(
            new Sizing(FormatSettings.of(format), _ -> 3)
                .scaleFor(BYTES, SizingTest::atScale, SizingTest::isScaled));
    long bytes = 0;
    for (TableSlice table : tables) {
      FileEncoder encoder =
          new FileEncoder(
              new TableGenerator(table, new Resources(Map.of())), FormatSettings.of(format));
      for (int part = 0; part < 3; part++) {
        bytes += encoder.writeFile(table.rows().piece(part, 3), 1, (unusedBytes, unusedRows) -> {});
      }
    }
    assertThat((double) bytes / BYTES).isCloseTo(1, within(0.05));
    assertThat(tables.get(0).rows().count()).isEqualTo(20_000);
  }

  @Test
  void aSizeBelowThatOfTheFixedTablesIsRefused() {
    assertThatThrownBy(() ->
            new Sizing(FormatSettings.of(Csv.DEFAULT), _ -> 1)
                .scaleFor(1000, SizingTest::atScale, SizingTest::isScaled))
        .hasMessageContaining("the nearest is about 3");
  }

  private static boolean isScaled(TableSlice table) {
    return RowCounts.isScaled(Scaling.NONE, SPEC, table.table().definition());
  }

  private static List<TableSlice> atScale(BigDecimal scale) {
    Spec spec = new Scaling(scale, Map.of()).apply(SPEC);
    return spec.tables().stream()
        .map(table -> TableSlice.of(Selection.of(spec, table.name())))
        .toList();
  }
}
