package dev.rowmill;

import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Specs from text, and their values as objects. */
public final class Generated {
  private Generated() {}

  public static Spec spec(String yaml) {
    try {
      Path file = Files.createTempFile("spec", ".yaml");
      try {
        return SpecFile.read(Files.writeString(file, yaml).toString()).spec();
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A spec of the table t, whose columns are given as inside braces. */
  public static Spec table(long rows, String columns) {
    return spec("tables: {t: {rows: " + rows + ", columns: {" + columns + "}}}");
  }

  public static List<Object> column(int rows, String definition) {
    return columns(table(rows, "c: " + definition), "t").get("c");
  }

  public static Map<String, List<Object>> columns(Spec spec, String table) {
    return columns(Selection.of(spec, table));
  }

  public static Map<String, List<Object>> columns(Selection selection) {
    Batch batch = TableGenerator.of(selection).newBatch();
    Map<String, List<Object>> columns = new LinkedHashMap<>();
    batch.columns().keySet().forEach(name -> columns.put(name, new ArrayList<>()));
    for (long row = selection.rows().from(); row < selection.rows().to(); row = batch.end()) {
      int count = batch.fill(row, selection.rows().to());
      batch
          .columns()
          .forEach((name, vector) ->
              IntStream.range(0, count).mapToObj(vector::get).forEach(columns.get(name)::add));
    }
    return columns;
  }

  public static Map<Object, Long> counts(List<?> values) {
    Map<Object, Long> counts = new HashMap<>();
    values.forEach(value -> counts.merge(value, 1L, Long::sum));
    return counts;
  }

  /** The rows of some columns, as lists. */
  public static List<List<Object>> rows(Map<String, List<Object>> columns, String... names) {
    return IntStream.range(0, columns.get(names[0]).size())
        .mapToObj(row -> Stream.of(names).map(name -> columns.get(name).get(row)).toList())
        .toList();
  }
}
