package dev.rowmill.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.encode.JsonCells;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.ScalarType;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** The file from which PigStorage takes the names and types of a flat table's columns. */
final class PigSchema {
  private PigSchema() {}

  /**
   * Nothing for a table with nested columns, which PigStorage cannot read, or with fields from an
   * input.
   */
  static Map<String, byte[]> of(TableGenerator table) {
    if (table.selection().table().input().isPresent()
        || !table.columns().values().stream().allMatch(ScalarVector.class::isInstance)) {
      return Map.of();
    }
    String fields =
        table.columns().entrySet().stream()
            .map(
                column ->
                    "{\"name\":"
                        + JsonCells.quote(column.getKey())
                        + ",\"type\":"
                        + code(((ScalarVector) column.getValue()).type())
                        + "}")
            .collect(Collectors.joining(","));
    return Map.of(".pig_schema", ("{\"fields\":[" + fields + "]}\n").getBytes(UTF_8));
  }

  /** As in Pig's DataType. */
  private static int code(ScalarType type) {
    return switch (type.kind()) {
      case BOOLEAN -> 5;
      case INT -> 10;
      case LONG -> 15;
      case FLOAT -> 20;
      case DOUBLE -> 25;
      case DATE, TIMESTAMP -> 30;
      case STRING, BYTES, UUID -> 55;
      case DECIMAL -> 70;
    };
  }
}
