package dev.rowmill.internal.language;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the type of a column. */
final class TypeReader {
  private static final Map<String, String> SQL_NAMES =
      Map.of(
          "integer",
          "int",
          "bigint",
          "long",
          "bool",
          "boolean",
          "varchar",
          "string",
          "text",
          "string",
          "timestamptz",
          "timestamp",
          "numeric",
          "decimal",
          "list",
          "array");

  private static final int DEFAULT_SCALE = 2;

  private TypeReader() {}

  /** A column's scalar type; empty if there is none, or it is wrong. */
  static Optional<ScalarType> scalarType(SpecMap map) {
    return map.get(
        "type",
        value -> {
          Optional<ScalarType> spelledOut = Literals.decimalType(value.word());
          if (spelledOut.isPresent()) {
            return spelledOut.get();
          }
          String name = typeName(value);
          Kind kind =
              Stream.of(Kind.values())
                  .filter(each -> each.word().equals(name))
                  .findFirst()
                  .orElseThrow(() ->
                      new BadRequestException(
                          "the values of a list, a file or cases cannot be of the type " + name));
          if (kind.hasClock()) {
            return ScalarType.of(kind)
                .withDigits(
                    map.get("scale", digits -> digits.smallCount(ScalarType.TIMESTAMP_SCALE))
                        .orElse(0));
          }
          if (kind != Kind.DECIMAL) {
            return ScalarType.of(kind);
          }
          int precision =
              map.get("precision", digits -> digits.smallCount(ScalarType.MAX_PRECISION))
                  .orElse(ScalarType.LONG_DIGITS);
          int scale =
              map.get("scale", digits -> digits.smallCount(ScalarType.MAX_PRECISION))
                  .orElse(Math.min(precision, DEFAULT_SCALE));
          return map.isBroken() && (map.has("precision") || map.has("scale"))
              ? null
              : ScalarType.decimal(precision, scale);
        });
  }

  static boolean isType(SpecValue value) {
    return Literals.decimalType(value.word()).isPresent()
        || SQL_NAMES.containsKey(value.word())
        || SpecKeys.TYPES.contains(value.word());
  }

  static String typeName(SpecValue value) {
    if (Literals.decimalType(value.word()).isPresent()) {
      return "decimal";
    }
    if (value.word().startsWith("decimal(")) {
      throw new BadRequestException(
          "a comma ends a value inside braces; write precision and scale as keys of their own");
    }
    return SQL_NAMES.containsKey(value.word())
        ? SQL_NAMES.get(value.word())
        : SpecKeys.choice(value, SpecKeys.TYPES, "type");
  }

  static String requireString(SpecValue type) {
    if (!typeName(type).equals("string")) {
      throw new BadRequestException(
          "this column gives strings; CAST them in an expr for another type");
    }
    return "string";
  }
}
