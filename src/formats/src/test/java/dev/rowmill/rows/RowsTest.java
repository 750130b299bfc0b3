package dev.rowmill.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.format.Csv;
import dev.rowmill.format.Iceberg;
import dev.rowmill.format.Sql;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Spec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RowsTest {
  private static final Spec SHOP =
      SpecFile.parse(
              """
              tables:
                people: {rows: 50, columns: {id: {type: long, min: 1, sequence: true}}}
                sales:
                  rows: 70000
                  where: id % 3 <> 1
                  columns:
                    id: {type: int, sequence: true}
                    buyer: {references: people.id}
                    note: {type: string, length: 5, nulls: 20%}
              """)
          .spec();

  @Test
  void eachGetterGivesTheValueThatTheSpecSpells() {
    Row row =
        table(
                """
                rows: 1, columns: {
                truth: {values: [true]}, small: {type: int, values: [-7]}, big: {type: long, values: [9000000000]},
                single: {type: float, values: [0.5]}, real: {type: double, values: [0.1]},
                price: {type: decimal, precision: 6, scale: 2, values: [1.5]}, day: {type: date, values: [2024-02-29]},
                moment: {type: timestamp, values: [1969-12-31T23:59:59.5Z]}, wall: {type: datetime, values: [2024-01-01 10:00:00]},
                clock: {type: time, values: ['23:59:59']}, text: {values: [Köln]}, blob: {type: bytes, values: [0aff]},
                key: {type: uuid, values: [00000000-0000-4000-8000-000000000001]}, none: {type: int, nulls: 100%},
                list: {type: array, size: 2, of: {values: [a]}}, point: {type: struct, fields: {x: {type: int, values: [3]}}}}
                """)
            .get(0);

    assertThat(row.getBoolean("truth")).isTrue();
    assertThat(row.getInt("small")).isEqualTo(-7);
    assertThat(List.of(row.getLong("small"), row.getLong("big")))
        .containsExactly(-7L, 9_000_000_000L);
    assertThat(row.getFloat("single")).isEqualTo(0.5f);
    assertThat(List.of(row.getDouble("single"), row.getDouble("real"))).containsExactly(0.5, 0.1);
    assertThat(row.getDecimal("price")).isEqualTo(new BigDecimal("1.50"));
    assertThat(row.getDate("day")).isEqualTo("2024-02-29");
    assertThat(row.getTimestamp("moment")).isEqualTo("1969-12-31T23:59:59.500Z");
    assertThat(row.getDateTime("wall")).isEqualTo("2024-01-01T10:00");
    assertThat(row.getTime("clock")).isEqualTo("23:59:59");
    assertThat(row.getString("text")).isEqualTo("Köln");
    assertThat(row.getBytes("blob")).containsExactly(10, -1);
    assertThat(row.getUuid("key")).isEqualTo(new UUID(0x4000, Long.MIN_VALUE + 1));
    assertThat(row.getList("list")).isEqualTo(List.of("a", "a"));
    assertThat(row.getMap("point")).isEqualTo(Map.of("x", 3));
    assertThat(List.of(row.isNull("none"), row.isNull("text"))).containsExactly(true, false);
    assertThatThrownBy(() -> row.getInt("none")).hasMessageContaining("none is null in row 0");
    assertThatThrownBy(() -> row.getInt("big"))
        .hasMessageContaining("big holds a Long, and no Integer");
    assertThatThrownBy(() -> row.get("prize")).hasMessageContaining("price");
  }

  @Test
  void keptRowsAreTheSameInOrderInParallelAndByNumber() {
    Rows sales = Rows.of(SHOP, "sales");

    List<Row> all = sales.stream().toList();

    assertThat(all.stream().map(Row::number).toList())
        .isEqualTo(LongStream.range(0, 70_000).filter(i -> i % 3 != 1).boxed().toList());
    assertThat(all).allMatch(row -> row.getLong("id") == row.number());
    assertThat(sales.stream().parallel().toList()).isEqualTo(all);
    assertThat(sales.range(3, 9)).containsExactlyElementsOf(all.subList(2, 6));
    assertThat(sales.get(69_999)).isEqualTo(all.getLast()).isNotEqualTo(all.getFirst());
    assertThatThrownBy(() -> sales.get(1)).hasMessage("sales leaves out row 1");
    assertThatThrownBy(() -> sales.get(70_000)).isInstanceOf(NoSuchElementException.class);
    assertThatThrownBy(() -> sales.range(3, 9).range(2, 9)).hasMessageContaining("start");
  }

  @Test
  void aHugeTableIsMadeOnlyWhereItIsRead() {
    Rows rows = table("rows: 9e18, columns: {id: {type: long, sequence: true}}");

    assertThat(rows.get(8_999_999_999_999_999_999L).getLong("id"))
        .isEqualTo(8_999_999_999_999_999_999L);
    assertThat(rows.stream().limit(2).map(row -> row.getLong("id"))).containsExactly(0L, 1L);
    assertThat(rows.stream().parallel().skip(5).limit(2).map(row -> row.getLong("id")).toList())
        .containsExactly(5L, 6L);
  }

  @Test
  void anOrderHoldsWhenReadAndWhenWrittenAndPartitionsDoNot() throws IOException {
    Rows rows =
        table(
            "rows: 40000, order_by: [n desc], partition_by: [p], columns: {n: {type: int, min: 1, max: 40000, unique: true}, p: boolean}");
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    rows.writeTo(out, new Csv(",", "", false));

    assertThat(rows.stream().parallel().map(row -> row.getInt("n")).toList())
        .isEqualTo(IntStream.range(0, 40_000).mapToObj(i -> 40_000 - i).toList());
    assertThat(out.toString(UTF_8).lines().toList())
        .isEqualTo(rows.stream().map(row -> row.get("n") + "," + row.get("p")).toList());
  }

  @Test
  void whatAStreamCannotHoldIsRefusedBeforeAByte() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    assertThatThrownBy(() -> Rows.of(SHOP, "sales").writeTo(out, Iceberg.DEFAULT))
        .hasMessageContaining("is a folder");
    assertThatThrownBy(() -> table("rate: 5, columns: {n: int}").writeTo(out, new Sql()))
        .hasMessageContaining("endless");
    assertThat(out.size()).isZero();
  }

  private static Rows table(String keys) {
    return Rows.of(SpecFile.parse("{tables: {t: {" + keys + "}}}").spec());
  }
}
