package dev.rowmill.internal.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.text.JsonCells;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.TimeFormat;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The file from which PigStorage takes the names and types of a flat table's columns. */
final class PigSchema {
  /** What Pig's parser of schemas takes for a name. */
  private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]*");

  /** Pig's datetime ends at milliseconds. */
  private static final int DATETIME_SCALE = 3;

  private PigSchema() {}

  /** Whether TSV writes each value as it is. */
  static boolean needsNoQuotes(TableSlice table) {
    try {
      new PigEncoding("\t", "").check(table);
      new PigEncoding("\"", "").check(table);
      return true;
    } catch (BadRequestException needsQuotes) {
      return false;
    }
  }

  /**
   * Nothing where PigStorage would not read the same values: for nested columns, fields from an
   * input, a name that it cannot parse, or a text for nulls, which to it is a value.
   */
  static Map<String, byte[]> of(TableSlice table, String nullText) {
    if (!table.table().lines().isEmpty()
        || !table.columns().keySet().stream().allMatch(NAME.asMatchPredicate())
        || !table.columns().values().stream()
            .allMatch(vector ->
                vector instanceof ScalarVector && (nullText.isEmpty() || !vector.isNullable()))) {
      return Map.of();
    }
    String fields =
        table.columns().entrySet().stream()
            .map(column ->
                "{\"name\":"
                    + JsonCells.quote(column.getKey())
                    + ",\"type\":"
                    + code((ScalarVector) column.getValue())
                    + "}")
            .collect(Collectors.joining(","));
    return Map.of(".pig_schema", ("{\"fields\":[" + fields + "]}\n").getBytes(UTF_8));
  }

  /** As in Pig's DataType. */
  private static int code(ScalarVector vector) {
    ScalarType type = vector.type();
    TimeFormat format = vector.format();
    if (format != null) {
      return !format.isNumber()
          ? 55
          : TimeFormat.EPOCH_MS.equals(format.pattern()) || type.scale() == 0 ? 15 : 70;
    }
    return switch (type.kind()) {
      case BOOLEAN -> 5;
      case INT -> 10;
      case LONG -> 15;
      case FLOAT -> 20;
      case DOUBLE -> 25;
      case DATE, TIMESTAMP -> type.scale() > DATETIME_SCALE ? 55 : 30;
      case DATETIME, TIME, STRING, BYTES, UUID -> 55;
      case DECIMAL -> 70;
    };
  }
}
