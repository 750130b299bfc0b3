package dev.rowmill.contract;

import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tables of the values that readers are known to stumble over. */
public final class AwkwardTables {
  private static final String SPEC =
      """
      tables:
        countries: {rows: 1000, columns: {country: {values: [DE, FR, US]}}}
        types:
          rows: 3000
          columns:
            truth: {type: boolean, nulls: 10%}
            small: {type: int, min: -2147483648, nulls: 10%}
            big: {type: long, min: -9223372036854775808, max: 9223372036854775807, nulls: 10%}
            single: {type: float, min: -9, max: 9}
            huge: {type: double, min: -1.7e308, max: 1.7e308, nulls: 10%}
            price: {type: decimal, precision: 6, scale: 2, min: -99, cardinality: 50}
            wide: {type: decimal, precision: 38, scale: 18, min: -1e19, nulls: 10%}
            day: {type: date, min: 0001-01-01, max: 9999-12-31}
            moment: {type: timestamp, min: 0001-01-02, max: 2100-01-01, step: 1us, nulls: 10%}
            local: {type: datetime, min: 0001-01-02, max: 2100-01-01, step: 1us, nulls: 10%}
            clock: {type: time, step: 1us, nulls: 10%}
            key: {type: uuid, cardinality: 9}
            blob: {type: bytes, length: {min: 0, max: 3}, cardinality: 30}
            first: {faker: name.firstName, cardinality: 500}
            letter: {values: [a, a, b, c], nulls: 10%}
            country: {references: countries.country}
            list: {type: array, size: {min: 0, max: 3}, of: {values: [x, x, y], nulls: 20%}, nulls: 10%}
            counts: {type: map, size: 2, keys: {values: [a, b, c]}, of: {type: int, max: 9}}
            point: {type: struct, fields: {x: {type: int, max: 9}, label: {values: [p, q], nulls: 30%}}, nulls: 10%}
        texts:
          rows: 500
          columns:
            id: {type: int, sequence: true}
            text: {values: ['', 'a,b', '27" monitor', '"q', "two\\nlines", "tab\\t", 'back\\slash', 'NA', 'NULL', ' é😀 ', '#'], nulls: 10%}
            tags: {type: array, of: {values: ['a"', 'b,', 'c\\']}}
        quotes:
          rows: 500
          columns:
            id: {type: int, sequence: true}
            screen: {values: ['27" monitor', '"big" one', plain]}
            tags: {type: array, size: 1, of: {values: ['5" disk']}}
        near:
          rows: 40000
          columns:
            id: {type: long, min: -5, sequence: true}
            top: {type: int, min: 2147400000, sequence: true, nulls: 10%}
            day: {type: date, min: 0001-01-01, sequence: true}
            moment: {type: timestamp, min: 1500-01-01, max: 1500-01-03, sorted: true}
            price: {type: decimal, precision: 12, scale: 2, min: -10000000, max: 10000000}
            jumps: {expr: "CASE WHEN id > 20000 AND id % 5000 = 0 THEN 1000000000000000 ELSE -id END"}
            list: {type: array, size: {min: 0, max: 3}, of: {type: long, max: 500000000000, nulls: 5%}}
            leap: {expr: "CAST(CASE WHEN id = 1020 THEN 2000000000 WHEN id < 1020 THEN id - 2000000000 END AS int)"}
        mixed:
          rows: 40000
          columns:
            id: {type: long, sequence: true, hidden: true}
            url: {template: "https://example.com/é/{id}", nulls: 10%}
            late: {expr: "CASE WHEN id < 20000 THEN 'same' ELSE 'code number ' || id END"}
            number: {expr: "CASE WHEN id < 17000 THEN id % 3 * 1000000 WHEN id > 33000 THEN NULL ELSE id END"}
            list: {type: array, size: {min: 0, max: 2}, of: {pattern: "ORDER-NO-########"}}
        blanks: {rows: 500, columns: {text: {values: [a, ' ', '  b']}}}
      """;

  private AwkwardTables() {}

  public static Spec spec(Path dir) throws IOException {
    return SpecFile.read(Files.writeString(dir.resolve("awkward.yaml"), SPEC).toString()).spec();
  }
}
