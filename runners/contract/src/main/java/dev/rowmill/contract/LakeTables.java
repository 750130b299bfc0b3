package dev.rowmill.contract;

import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tables to partition and to order. */
public final class LakeTables {
  private static final String SPEC =
      """
      tables:
        sales:
          rows: 3000
          columns:
            id: {type: long, min: 0, sequence: true}
            at: {type: timestamp, min: 2024-01-01, max: 2024-01-05T23:59:59, sorted: true}
            day: {expr: CAST(at AS date)}
            region: {values: [EU, US, APAC], weights: [6, 3, 1], nulls: 5%}
            count: {type: int, min: 0, max: 99}
            note: {type: string, length: {min: 1, max: 30}, nulls: 10%}
        awkward:
          rows: 3000
          columns:
            id: {type: long, min: 0, sequence: true}
            name: {values: ['a/b', '..', '.', 'x=y', '50%', '%2F', 'é😀', 'a b+c', ' ', 'a:b', '{}[]*?#', 'back\\slash', "two\\nlines", 'NULL', '__HIVE_DEFAULT_PARTITION__', 'a', 'A'], nulls: 10%}
            blank: {values: ['', x], nulls: 20%}
            truth: {type: boolean, nulls: 10%}
            small: {type: int, min: -2, max: 1, nulls: 10%}
            price: {type: decimal, precision: 6, scale: 2, min: -0.01, max: 0.01}
            day: {type: date, min: 1969-12-30, max: 1970-01-02, nulls: 10%}
            moment: {type: timestamp, min: 2024-01-01T23:59:59.5, max: 2024-01-02, step: 250ms}
            local: {type: datetime, min: 1969-12-31T23:00:00, max: 1970-01-01T01:00:00, step: 1h}
            wide: {type: decimal, precision: 38, scale: 18, min: -1e19, nulls: 10%}
            single: {type: float, min: -9, max: 9}
            real: {type: double, min: -1e300, max: 1e300, nulls: 10%}
            blob: {type: bytes, length: {min: 0, max: 40}}
            none: {type: int, nulls: 100%}
            list: {type: array, size: {min: 0, max: 3}, of: {type: struct, fields: {n: {type: int, nulls: 20%}}}}
            point: {type: struct, fields: {x: {type: int, max: 9}, label: {values: [p, q], nulls: 30%}}, nulls: 10%}
            counts: {type: map, size: 2, keys: {values: [a, b, c]}, of: {type: int, max: 9}}
      """;

  private LakeTables() {}

  /** Writes lake.yaml. */
  public static Spec spec(Path dir) throws IOException {
    return SpecFile.read(Files.writeString(dir.resolve("lake.yaml"), SPEC).toString()).spec();
  }
}
