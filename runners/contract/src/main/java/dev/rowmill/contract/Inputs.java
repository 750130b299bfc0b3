package dev.rowmill.contract;

import dev.rowmill.format.Format;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.write.FileEncoder;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.Selection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files and specs that engines are tested with. */
public final class Inputs {
  private static final String SPEC =
      """
      seed: 9
      tables:
        people:
          rows: 300
          columns:
            id: {type: uuid, unique: true}
            name: {faker: name.fullName, cardinality: 40}
            city: {file: cities.csv, field: city, weights: people}
            zip: {file: cities.csv, field: zip, type: int, follows: city}
            email: {person: email, locale: ru}
            code: {regex: "[A-Z]{2}-[0-9]{4,6}", cardinality: 50}
            motto: {words: 3, file: cities.csv, field: city, max_length: 20}
            wakes: {type: time, format: "%I:%M %p"}
            billed: {type: datetime, step: 1mo}
            joined: {type: timestamp, min: 2024-01-01, max: 2025-01-01, zone: America/Asuncion, distribution: {type: calendar, weekdays: [1, 1, 1, 1, 1, 9, 0], growth: 80%, zone: Asia/Almaty}}
        nobody:
          rows: 0
          columns: {name: {type: string, cardinality: 5}}
        orders:
          rows: {per: people, min: 0, max: 9}
          columns:
            person: {references: people.id}
            city: {references: people.city, nulls: 10%}
            line: {position: true}
            serial: {type: long, sequence: true}
            price: {type: decimal, precision: 6, scale: 2}
            total: {expr: "CAST(price * line AS decimal(38, 18))"}
            made: {type: timestamp, min: 1969-06-01, max: 1970-06-01, step: 1us, sorted: true}
            due: {type: date, nulls: 20%}
            paid: boolean
            weight: float
            score: {values: [0.5, 1e-9]}
            key: {type: bytes, length: 3}
            tags: {type: array, size: {min: 0, max: 2}, of: {type: struct, fields: {tag: {references: people.name}, at: {type: int, nulls: 30%}}}}
            notes: {type: map, size: 2, keys: {values: [a, b, c]}, of: {type: string, length: 4, cardinality: 99}, nulls: 30%}
        visits:
          rows: {per: people, min: 0, max: 40, distribution: zipf}
          where: "people.zip > 3000 AND (count(stops) > 1 OR town <> 'Chur')"
          columns:
            person: {references: people.id}
            town: {file: cities.csv, field: city}
            before: {expr: previous(town)}
            farthest: {expr: max(stops.zip)}
            cost: {type: int, min: {expr: person.zip}, max: 9000}
            spent: {expr: running_sum(cost)}
            mood: {values: [good, bad], transitions: {good: {good: 3, bad: 1}}}
            level: {type: double, walk: {start: {expr: person.zip}, stddev: 2}}
            seen:
              cases:
                - {when: "town = 'Chur'", then: {type: array, of: {file: cities.csv, field: city}}}
                - {share: 50%, then: {type: array, of: {values: [none]}}}
        stops:
          rows: {per: visits, min: 0, max: 3, weights: [1, 1, 1, 2]}
          where: zip < 8000
          columns: {zip: {file: cities.csv, field: zip, type: int}}
      """;

  private Inputs() {}

  /**
   * Every type, and Zipf columns with nulls and bags that read the mapping files "large" and
   * "small".
   */
  public static List<String> colspecsWithFiles(Path dir) throws IOException {
    Path large =
        Files.write(
            dir.resolve("large"),
            IntStream.range(0, 20_000)
                .map(line -> line * 7919 % 20_000)
                .mapToObj(key -> key + "\tvalue é " + key)
                .toList());
    Path small = Files.write(dir.resolve("small"), List.of("2\t-1e-7", "0\t3", "1\t0.25"));
    return Stream.concat(
            Stream.of("s:1:20000:z:10:" + large, "bs:1:20000:z:30:" + large, "d:1:3:u:5:" + small),
            Stream.of(Folders.EVERY_TYPE.split(" ")))
        .toList();
  }

  /** Related tables with every type, weights from a file, faker text and an empty table. */
  public static Path writeSpec(Path dir) throws IOException {
    Files.writeString(
        dir.resolve("cities.csv"),
        "city,zip,people\n\"Bern, BE\",3000,9\nZürich,8000,30\nChur,7000,2\n");
    return Files.writeString(dir.resolve("spec.yaml"), SPEC);
  }

  /** What one stream gives, made in this JVM with no runner. */
  public static byte[] stream(Selection selection, Format format) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    FileEncoder.writeStream(
        List.of(TableGenerator.of(selection)),
        FormatSettings.of(format),
        2,
        ByteSink.to(Channels.newChannel(bytes)));
    return bytes.toByteArray();
  }
}
