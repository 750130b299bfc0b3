package dev.rowmill.internal.profile;

import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * DuckDB's types as Rowmill's, and how their values are measured: numbers and times as plain
 * numbers, and all else as text.
 */
final class DataTypes {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");

  private DataTypes() {}

  /** Nothing for a nested type, or one that Rowmill lacks. */
  static Optional<ScalarType> scalar(String type) {
    Matcher decimal = DECIMAL.matcher(type);
    return decimal.matches()
        ? Optional.of(
            ScalarType.decimal(
                Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2))))
        : Optional.ofNullable(
            switch (type) {
              case "BOOLEAN" -> ScalarType.BOOLEAN;
              case "TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT" -> ScalarType.INT;
              case "BIGINT", "UINTEGER" -> ScalarType.LONG;
              case "UBIGINT", "HUGEINT" -> ScalarType.decimal(ScalarType.MAX_PRECISION, 0);
              case "FLOAT" -> ScalarType.FLOAT;
              case "DOUBLE" -> ScalarType.DOUBLE;
              case "DATE" -> ScalarType.DATE;
              case "TIMESTAMP WITH TIME ZONE" -> ScalarType.TIMESTAMP;
              case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" ->
                  ScalarType.DATETIME;
              case "TIME", "TIME_NS", "TIME WITH TIME ZONE" -> ScalarType.TIME;
              case "VARCHAR", "JSON", "\"NULL\"" -> ScalarType.STRING;
              case "BLOB" -> ScalarType.BYTES;
              case "UUID" -> ScalarType.UUID;
              default -> null;
            });
  }

  /**
   * The expression of v that is measured. A value that Rowmill cannot make, such as an infinity,
   * counts as a null.
   */
  static String measure(ScalarType type) {
    return switch (type.kind()) {
      case FLOAT, DOUBLE -> "CASE WHEN isfinite(v) THEN v + 0 END";
      case DATE ->
          "CASE WHEN v BETWEEN '0001-01-01' AND '9999-12-31' THEN v - DATE '1970-01-01' END";
      case TIMESTAMP, DATETIME ->
          "CASE WHEN epoch_us(v) BETWEEN -62135596800000000 AND 253402300799999999 THEN epoch_us(v) END";
      case TIME -> "epoch_us(v::TIME) % 86400000000";
      case STRING -> "v::VARCHAR";
      case BOOLEAN, INT, LONG, DECIMAL, BYTES, UUID -> "v";
    };
  }

  /** A measured number in the type's own units. */
  static BigDecimal number(ScalarType type, String measured) {
    return new BigDecimal(measured)
        .movePointLeft(type.kind().hasClock() ? ScalarType.TIMESTAMP_SCALE : 0);
  }
}
