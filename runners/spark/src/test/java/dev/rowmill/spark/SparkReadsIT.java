package dev.rowmill.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.AwkwardTables;
import dev.rowmill.contract.Inputs;
import dev.rowmill.contract.InstalledSpark;
import dev.rowmill.contract.Program;
import dev.rowmill.format.Avro;
import dev.rowmill.format.Csv;
import dev.rowmill.format.Format;
import dev.rowmill.format.JsonLines;
import dev.rowmill.format.Parquet;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Spark SQL reads every type from Parquet and Avro, with the values that its own JSON reader finds
 * in JSON Lines.
 */
@Tag("installed")
class SparkReadsIT {
  private static final String TYPES =
      "person:%s,city:string,line:int,serial:bigint,price:decimal(6,2),total:decimal(38,18),made:timestamp,due:date,paid:boolean,weight:float,score:double,key:%s,tags:array<struct<tag:string,at:int>>,notes:map<string,string>";

  @Test
  void theTypesAndValuesAreThoseOfTheSpec(@TempDir Path dir) throws Exception {
    Selection orders =
        Selection.of(SpecFile.read(Inputs.writeSpec(dir).toString()).spec(), "orders");
    String same =
        "city, line, serial, price, total, made, due, paid, weight, score, tags, array_sort(map_entries(notes))";
    Files.write(dir.resolve("orders.jsonl"), Inputs.stream(orders, new JsonLines()));
    StringBuilder script =
        new StringBuilder(
            "CREATE TEMPORARY VIEW text ("
                + TYPES.formatted("string", "string").replaceAll("(^|,)(\\w+):(?!int>)", "$1$2 ")
                + ") USING json OPTIONS (path 'orders.jsonl');\n");
    List<String> expected = new ArrayList<>();
    for (Codec codec : Codec.values()) {
      for (Format format : List.of(new Parquet(codec), new Avro(codec))) {
        Path file =
            Files.write(dir.resolve(codec + format.extension()), Inputs.stream(orders, format));
        String table = (format instanceof Parquet ? "parquet" : "avro") + ".`" + file + "`";
        // Spark has no uuid, and reads Parquet's as its sixteen bytes.
        String person = format instanceof Parquet ? "lower(hex(person))" : "replace(person, '-')";
        script.append("SELECT typeof(struct(*)) FROM " + table + " LIMIT 1;\n");
        script.append(
            "SELECT count(*) FROM (SELECT %s, lower(hex(key)), %s FROM %s WHERE line > 0 INTERSECT ALL SELECT replace(person, '-'), key, %s FROM text);\n"
                .formatted(person, same, table, same));
        expected.addAll(
            List.of(
                "struct<"
                    + TYPES.formatted(format instanceof Parquet ? "binary" : "string", "binary")
                    + ">",
                Long.toString(orders.rows().count())));
      }
    }
    assertThat(query(dir, script)).containsExactlyElementsOf(expected);
  }

  @Test
  void ancientTimesRepeatedDictionaryValuesAndAwkwardTextsArriveUnchanged(@TempDir Path dir)
      throws Exception {
    Spec spec = AwkwardTables.spec(dir);
    StringBuilder script = new StringBuilder("SET spark.sql.session.timeZone = UTC;\n");
    List<String> expected = new ArrayList<>(List.of("spark.sql.session.timeZone\tUTC"));
    Selection types = Selection.of(spec, "types");
    Files.write(dir.resolve("types.jsonl"), Inputs.stream(types, new JsonLines()));
    script.append(
        "CREATE TEMPORARY VIEW text (day string, moment string, first string, letter string, country string, local string, clock string) USING json OPTIONS (path 'types.jsonl');\n");
    for (Format format : List.of(Parquet.DEFAULT, Avro.DEFAULT)) {
      Path file =
          Files.write(dir.resolve("types" + format.extension()), Inputs.stream(types, format));
      String table = (format instanceof Parquet ? "parquet" : "avro") + ".`" + file + "`";
      script.append(
          "SELECT count(*) FROM (SELECT day, moment, first, letter, country, typeof(local), local, clock FROM %s INTERSECT ALL SELECT date(day), timestamp(moment), first, letter, country, 'timestamp_ntz', to_timestamp_ntz(local), unix_micros(timestamp('1970-01-01 ' || clock)) FROM text);\n"
              .formatted(table));
      script.append(
          "SELECT count(*) = (SELECT count(*) FROM text WHERE letter = 'b') FROM "
              + table
              + " WHERE letter = 'b';\n");
      expected.addAll(List.of(Long.toString(types.rows().count()), "true"));
    }

    Selection near = Selection.of(spec, "near");
    Files.write(dir.resolve("near.jsonl"), Inputs.stream(near, new JsonLines()));
    Files.write(dir.resolve("near.parquet"), Inputs.stream(near, Parquet.DEFAULT));
    script.append(
        """
        CREATE TEMPORARY VIEW near (id long, top int, day string, moment string, price decimal(12, 2), jumps long, list array<long>, leap int) USING json OPTIONS (path 'near.jsonl');
        SELECT count(*) FROM (SELECT * FROM parquet.`%s` INTERSECT ALL SELECT id, top, date(day), timestamp(moment), price, jumps, list, leap FROM near);
        """
            .formatted(dir.resolve("near.parquet")));
    expected.add(Long.toString(near.rows().count()));

    Selection mixed = Selection.of(spec, "mixed");
    Files.write(dir.resolve("mixed.jsonl"), Inputs.stream(mixed, new JsonLines()));
    Files.write(dir.resolve("mixed.parquet"), Inputs.stream(mixed, Parquet.DEFAULT));
    // Spark skips pages by their index, and lines the columns up by it.
    for (String filter :
        List.of("true", "number BETWEEN 25000 AND 25009", "late = 'same'", "number IS NULL")) {
      script.append(
          "SELECT count(*) > 0 AND every(n = 2) FROM (SELECT count(*) AS n FROM (SELECT url, late, number, list FROM parquet.`%s` WHERE %s UNION ALL SELECT url, late, number, list FROM json.`%s` WHERE %s) WHERE url IS NOT NULL GROUP BY url, late, number, list);\n"
              .formatted(dir.resolve("mixed.parquet"), filter, dir.resolve("mixed.jsonl"), filter));
      expected.add("true");
    }
    Selection texts = Selection.of(spec, "texts");
    Files.write(dir.resolve("texts.jsonl"), Inputs.stream(texts, new JsonLines()));
    String documented =
        Files.readAllLines(Program.CHECKOUT.resolve("docs/command-line.md")).stream()
            .filter(line -> line.startsWith("| Spark | `"))
            .findFirst()
            .orElseThrow()
            .split("`", 3)[1];
    for (Csv format : List.of(Csv.DEFAULT, Csv.TABS)) {
      Path file =
          Files.write(dir.resolve("texts" + format.extension()), Inputs.stream(texts, format));
      script.append(
          "CREATE OR REPLACE TEMPORARY VIEW csv "
              + documented
                  .replace("PATH", file.toString())
                  .replace("SEP", format.separator().replace("\t", "\\t"))
              + ";\n");
      script.append(
          "SELECT count(*) FROM (SELECT bigint(id), text, from_json(tags, 'array<string>') FROM csv INTERSECT ALL SELECT id, text, tags FROM json.`%s`);\n"
              .formatted(dir.resolve("texts.jsonl")));
      expected.add(Long.toString(texts.rows().count()));
    }
    assertThat(query(dir, script)).containsExactlyElementsOf(expected);
  }

  private static List<String> query(Path dir, CharSequence script) throws Exception {
    Files.writeString(dir.resolve("read.sql"), script);
    String avro =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar -> jar.contains("spark-avro"))
            .findFirst()
            .orElseThrow();
    String flags =
        "--master local[2] --driver-class-path "
            + avro
            + " --conf spark.ui.enabled=false --conf spark.sql.shuffle.partitions=1 --conf spark.sql.catalogImplementation=in-memory -f read.sql";
    return Program.run(
            dir,
            InstalledSpark.SPARK3.environment(dir),
            InstalledSpark.SPARK3.command("spark-sql", flags))
        .succeeded()
        .out()
        .lines()
        .toList();
  }
}
