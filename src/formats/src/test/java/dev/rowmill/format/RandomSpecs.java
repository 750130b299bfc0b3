package dev.rowmill.format;

import dev.rowmill.Generated;
import dev.rowmill.spec.Selection;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded specs of one table, t, with every type, awkward values, nulls and nesting. */
final class RandomSpecs {
  static final List<String> SCALARS =
      List.of(
          "type: boolean",
          "type: int, min: -2147483648",
          "type: int, max: 5",
          "type: long, min: -9223372036854775808, max: 9223372036854775807",
          "type: long, cardinality: 100000, distribution: zipf",
          "type: float, min: -10, max: 10",
          "values: [0.1, -0.0, 1e38], type: float",
          "type: double, min: -1, max: 1",
          "type: double, min: 1e-300, max: 1e-290",
          "values: [0, 1.7976931348623157e308, 4.9e-324]",
          "type: decimal, precision: 5, scale: 2, min: -999.99",
          "type: decimal, precision: 18, scale: 18",
          "type: decimal, precision: 38, scale: 18, min: -1e19",
          "type: decimal, precision: 30, scale: 0, min: -200, max: 200",
          "type: date, min: 0001-01-01, max: 9999-12-31",
          "type: timestamp, min: 1900-01-01, max: 2100-01-01, step: 1us",
          "type: timestamp, cardinality: 20",
          "type: datetime, min: 1900-01-01, max: 2100-01-01, step: 1us",
          "type: time, step: 1ms",
          "type: time, cardinality: 20",
          "regex: '[\",é\\n]{0,3}'",
          "words: {min: 0, max: 9}",
          "person: full_name, locale: ru",
          "type: uuid",
          "type: uuid, cardinality: 7",
          "type: string, length: {min: 0, max: 70}",
          "type: string, length: 3, cardinality: 40",
          "type: bytes, length: {min: 0, max: 40}",
          "values: ['', 'a,b', 'say \"hi\"', '\"', \"two\\nlines\", \"cr\\r\", \"tab\\t\", 'back\\slash', 'NULL', ' é😀 ', \"\\x01\", '\\.']",
          "expr: \"CASE WHEN k > 0 THEN 'x\\\"' || k END\"",
          "expr: 'k / 3'",
          "template: '{k}'");

  private RandomSpecs() {}

  static Selection selection(Random random) {
    int rows = List.of(0, 1, 9, 700, 3000).get(random.nextInt(5));
    return selection(
        rows, IntStream.range(0, 2 + random.nextInt(4)).mapToObj(i -> column(random, 0)).toList());
  }

  static Selection selection(int rows, List<String> columns) {
    return Selection.of(
        Generated.table(
            rows,
            IntStream.range(0, columns.size())
                    .mapToObj(i -> "c" + i + ": " + columns.get(i) + ", ")
                    .collect(Collectors.joining())
                + "k: {type: int, max: 9, hidden: true}"));
  }

  private static String column(Random random, int depth) {
    String size = "size: {min: " + random.nextInt(2) + ", max: " + (1 + random.nextInt(3)) + "}";
    String keys =
        switch (depth == 2 ? 9 : random.nextInt(9)) {
          case 0 -> "type: array, " + size + ", of: " + column(random, depth + 1);
          case 1 ->
              "type: map, "
                  + size
                  + ", keys: {values: [a, 'b\"', é, '']}, of: "
                  + column(random, depth + 1);
          case 2 ->
              "type: struct, fields: {x: "
                  + column(random, depth + 1)
                  + ", y: "
                  + column(random, depth + 1)
                  + "}";
          default -> SCALARS.get(random.nextInt(SCALARS.size()));
        };
    return random.nextInt(20) == 0
        ? "{colspec: 'bm:3:1:u:20'}"
        : "{"
            + keys
            + List.of("", "", ", nulls: 30%", ", nulls: 100%")
                .get(random.nextInt(depth == 0 ? 4 : 3))
            + "}";
  }
}
