package dev.rowmill.internal.table;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.spec.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A column, or a field, key, value or element inside one.
 *
 * @param id as Iceberg numbers a new table: the fields of one level first, and then what is inside
 *     each
 * @param path the names from the column down to this field
 */
public record SchemaField(List<String> path, int id, Vector shape, List<SchemaField> children) {
  public static List<SchemaField> of(Map<String, Vector> columns) {
    return numbered(List.of(), columns, new AtomicInteger());
  }

  /** Each field, and then those inside it: the order of a Parquet schema. */
  public static Stream<SchemaField> flattened(List<SchemaField> fields) {
    return fields.stream()
        .flatMap(field -> Stream.concat(Stream.of(field), flattened(field.children)));
  }

  public String name() {
    return path.get(path.size() - 1);
  }

  /** The type of a field that has no children. */
  public ScalarType type() {
    return ((ScalarVector) shape).type();
  }

  private static List<SchemaField> numbered(
      List<String> outer, Map<String, Vector> level, AtomicInteger lastId) {
    int first = lastId.getAndAdd(level.size()) + 1;
    List<SchemaField> fields = new ArrayList<>();
    level.forEach((name, shape) -> {
      List<String> path = Stream.concat(outer.stream(), Stream.of(name)).toList();
      fields.add(
          new SchemaField(
              path, first + fields.size(), shape, numbered(path, inside(shape), lastId)));
    });
    return fields;
  }

  private static Map<String, Vector> inside(Vector shape) {
    if (shape instanceof ListVector list) {
      Vector keys = list.keys();
      return keys == null
          ? Map.of("element", list.elements())
          : new TreeMap<>(Map.of("key", keys, "value", list.elements()));
    }
    return shape instanceof StructVector struct ? struct.fields() : Map.of();
  }
}
