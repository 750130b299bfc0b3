package dev.rowmill.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.Generated;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.encode.JsonEncoding;
import dev.rowmill.internal.encode.RecordEncoder;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.write.FileEncoder;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderedStreamTest {
  private static final Selection TABLE =
      Selection.of(
          Colspecs.parse(1, Long.MAX_VALUE, List.of("l:1:1e9:z:5", "s:60:1000:u:5")),
          Colspecs.TABLE);

  @ParameterizedTest
  @CsvSource({
    "1,0,300007",
    "2,5,300007",
    "7,0,700001",
    "2,0,0",
    "2,9,10",
    "3,9223372036854675807,9223372036854775807"
  })
  void keepsRowOrderOnAnyNumberOfThreads(int threads, long from, long to) throws IOException {
    RowRange rows = new RowRange(from, to);
    CRC32C alone = new CRC32C();
    new FileEncoder(TableGenerator.of(TABLE), FormatSettings.of(PigText.DEFAULT))
        .writeFile(rows, 1, (bytes, count) -> alone.update(bytes));
    CRC32C together = new CRC32C();
    AtomicLong rowCount = new AtomicLong();

    FileEncoder.writeStream(
        List.of(TableGenerator.of(TABLE.withRows(rows))),
        FormatSettings.of(PigText.DEFAULT),
        threads,
        (bytes, count) -> {
          together.update(bytes);
          rowCount.addAndGet(count);
        });

    assertThat(together.getValue()).isEqualTo(alone.getValue());
    assertThat(rowCount).hasValue(to - from);
  }

  @Test
  void anEncodingGivesEachRecordWithItsBoundaries() {
    RecordEncoder records =
        new JsonEncoding()
            .records(
                TableGenerator.of(
                    Selection.of(
                        Generated.table(
                            200,
                            "n: {type: int, min: 9, sequence: true}, s: {values: [\"a\\nb\"]}"))));
    assertThat(records.encode(0, 200)).isEqualTo(200);
    for (int row : new int[] {0, 1, 199}) {
      assertThat(UTF_8.decode(records.record(row)).toString())
          .isEqualTo("{\"n\":" + (row + 9) + ",\"s\":\"a\\nb\"}\n");
    }
  }

  @Test
  void stopsWhenTheSinkFails() {
    AtomicLong written = new AtomicLong();
    ByteSink full =
        (bytes, rows) -> {
          if (written.addAndGet(rows) > 100_000) {
            throw new IOException("full");
          }
        };
    assertThatThrownBy(() ->
            FileEncoder.writeStream(
                List.of(TableGenerator.of(TABLE)), FormatSettings.of(PigText.DEFAULT), 2, full))
        .hasMessage("full");
  }
}
