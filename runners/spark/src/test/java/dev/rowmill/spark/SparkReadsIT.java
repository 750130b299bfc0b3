package dev.rowmill.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Inputs;
import dev.rowmill.contract.Program;
import dev.rowmill.format.Avro;
import dev.rowmill.format.Format;
import dev.rowmill.format.JsonLines;
import dev.rowmill.format.Parquet;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.Selection;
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
    assertThat(
            Program.run(
                    dir,
                    InstalledSpark.environment(dir),
                    InstalledSpark.command("spark-sql", flags))
                .succeeded()
                .out()
                .lines())
        .containsExactlyElementsOf(expected);
  }
}
