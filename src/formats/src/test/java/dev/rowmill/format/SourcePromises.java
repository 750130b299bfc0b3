package dev.rowmill.format;

import java.util.List;
import java.util.Random;

/** Strings, lists, files, nested values, and columns that are made from a table's column k. */
final class SourcePromises {
  /** Uniform from 0 to 99, and never null. */
  static final String K = "k: {type: int, max: 99}";

  /** What the columns that read a file expect in towns.csv. */
  static final String TOWNS = "town;zip;people\nBonn;53111;6\nUlm;89073;1\nKiel;24103;3\n";

  private SourcePromises() {}

  static Promise any(Random random) {
    int least = Promise.oneOf(random, List.of(4, 7, 12, 300));
    int lengths = Promise.oneOf(random, List.of(1, 2, 9));
    String length = "length: {min: " + least + ", max: " + (least + lengths - 1) + "}";
    int cardinality = Promise.oneOf(random, List.of(1, 2, 52, 400));
    int size = 1 + random.nextInt(4);
    return Promise.oneOf(
        random,
        List.of(
            strings(
                "type: string, " + length,
                "length(@)",
                least,
                lengths,
                "regexp_full_match(@, '[A-Za-z]+')"),
            strings(
                "type: string, unique: true, " + length,
                "length(@)",
                least,
                lengths,
                "regexp_full_match(@, '[A-Za-z]+')"),
            strings("type: bytes, " + length, "octet_length(@)", least, lengths, "true"),
            strings(
                "type: bytes, unique: true, " + length, "octet_length(@)", least, lengths, "true"),
            few("type: string, cardinality: " + cardinality + ", " + length, cardinality, "true"),
            few("type: uuid, cardinality: " + cardinality, cardinality, "(@::VARCHAR)[15] = '4'"),
            few(
                "pattern: 'A\\#-##?', cardinality: " + cardinality,
                cardinality,
                "regexp_full_match(@, 'A#-\\d\\d[A-Z]')"),
            few("type: boolean", 2, "true"),
            few(
                "regex: '[A-C]{1,2}(-\\d{30}|é)', cardinality: " + cardinality,
                cardinality,
                "regexp_full_match(@, '[A-C]{1,2}(-\\d{30}|é)')"),
            few("type: date, min: 2023-12-31, max: 2024-11-30, step: 1mo", 12, "@ = last_day(@)"),
            few("type: time, step: 2h", 12, "hour(@) % 2 = 0"),
            few(
                "type: datetime, min: 2024-01-01, max: 2024-01-14, step: 1d, distribution: {type: calendar, weekdays: [1, 1, 1, 1, 1, 0, 0]}",
                10,
                "isodow(@) < 6"),
            distinct("regex: '[a-z]{9}[0-9]{9}'", "right(@, 1)", 10),
            derived(
                "person: email, locale: de",
                "regexp_full_match(@, '[a-z._]+\\d+\\x40example\\.(com|org|net)')"),
            derived(
                "words: {min: 3, max: 9}, max_length: 20", "regexp_full_match(@, '[a-z ]{5,20}')"),
            few("values: [a, 'b,\"', é]", 3, "@ IN ('a', 'b,\"', 'é')"),
            few("file: towns.csv, field: zip, type: int", 3, "@ IN (53111, 89073, 24103)"),
            new Promise(
                "colspec: 'd:1:" + cardinality + ":u:0'",
                Promise.Order.WITHOUT_NULLS,
                (table, column) -> table.isEven(column, cardinality)),
            distinct("type: uuid", "right(@::VARCHAR, 1)", 16),
            distinct("type: uuid, unique: true", "right(@::VARCHAR, 1)", 16),
            distinct("pattern: '??-####', unique: true", "right(@, 1)", 10),
            distinct("pattern: '" + "#".repeat(30) + "', unique: true", "right(@, 1)", 10),
            new Promise(
                "faker: internet.emailAddress, cardinality: 30, unique: true",
                Promise.Order.OTHER,
                (table, column) ->
                    table.holds(
                        "count(DISTINCT @) = count(*) AND bool_and(regexp_full_match(@, '[\\w.]+\\x40[\\w.]+'))"
                            .replace("@", column))),
            new Promise(
                "faker: name.firstName, cardinality: 30",
                Promise.Order.RANDOM,
                (table, column) -> table.holds("count(DISTINCT " + column + ") BETWEEN 25 AND 30")),
            new Promise(
                "values: [a, b, a], weights: [1, 2, 7]",
                Promise.Order.RANDOM,
                (table, column) -> table.hasShare(column + " = 'a'", 0.8)),
            new Promise(
                "file: towns.csv, field: town, weights: people",
                Promise.Order.RANDOM,
                (table, column) -> table.hasShare(column + " = 'Kiel'", 0.3)),
            derived("template: 'x{k}{{'", "@ = 'x' || k || '{'"),
            derived(
                "expr: 'CASE WHEN k % 2 = 0 THEN k * 1.5 ELSE -k END'",
                "@ = CASE WHEN k % 2 = 0 THEN k * 1.5 ELSE -k END"),
            derived("type: int, min: 100, max: 298, step: 2, follows: k", "@ = 100 + 2 * k"),
            new Promise(
                "after: k, min: -3, max: 4",
                Promise.Order.OTHER,
                (table, column) -> {
                  table.all(column + " - k BETWEEN -3 AND 4");
                  table.isEven(column + " - k", 8);
                  table.areIndependent(column + " - k", "k % 4");
                }),
            new Promise(
                "type: array, size: {min: 0, max: "
                    + size
                    + "}, of: {type: int, max: 5, nulls: 25%}",
                Promise.Order.OTHER,
                (table, column) -> {
                  table.isEven("len(" + column + ")", size + 1);
                  table.where("len(" + column + ") > 0").hasShare(column + "[1] IS NULL", 0.25);
                  table
                      .where("len(" + column + ") > 0")
                      .areIndependent(column + "[1]", "len(" + column + ")");
                  table
                      .where("len(" + column + ") > 1")
                      .areIndependent(column + "[1]", column + "[2]");
                }),
            new Promise(
                "type: map, size: "
                    + size
                    + ", keys: {type: string, length: {min: 3, max: 6}}, of: boolean",
                Promise.Order.OTHER,
                (table, column) -> {
                  table.all("len(list_distinct(map_keys(" + column + "))) = " + size);
                  table.isEven("length(map_keys(" + column + ")[1])", 4);
                }),
            new Promise(
                "type: struct, fields: {a: {type: int, max: 3}, b: {type: int, max: 3}, sum: {expr: a + k}}",
                Promise.Order.OTHER,
                (table, column) -> {
                  table.all("@.sum = @.a + k".replace("@", column));
                  table.areIndependent(column + ".a", column + ".b");
                })));
  }

  private static Promise strings(String keys, String length, int least, int lengths, String valid) {
    return new Promise(
        keys,
        Promise.Order.RANDOM,
        (table, column) -> {
          table.all(
              (valid + " AND " + length + " BETWEEN " + least + " AND " + (least + lengths - 1))
                  .replace("@", column));
          table.isEven(length.replace("@", column), lengths);
          table
              .neighbours()
              .areIndependent(
                  length.replace("@", "a." + column), length.replace("@", "b." + column));
          table.holds(
              "count(DISTINCT "
                  + column
                  + ") >= count(*) * "
                  + (keys.contains("unique") ? 1 : 0.99));
        });
  }

  private static Promise few(String keys, int cardinality, String valid) {
    return new Promise(
        keys,
        Promise.Order.RANDOM,
        (table, column) -> {
          table.all(valid.replace("@", column));
          table.isEven(column, cardinality);
        });
  }

  private static Promise distinct(String keys, String lastDigit, int digits) {
    return new Promise(
        keys,
        Promise.Order.RANDOM,
        (table, column) -> {
          table.holds("count(DISTINCT " + column + ") = count(*)");
          table.isEven(lastDigit.replace("@", column), digits);
        });
  }

  private static Promise derived(String keys, String relation) {
    return new Promise(
        keys, Promise.Order.OTHER, (table, column) -> table.all(relation.replace("@", column)));
  }
}
