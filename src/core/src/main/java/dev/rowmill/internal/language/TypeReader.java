package dev.rowmill.internal.language;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the type of a column. */
final class TypeReader {
  /** The default length of a string is at most this. */
  private static final int LONGEST_BY_DEFAULT = 20;

  private static final int DEFAULT_SCALE = 2;

  private TypeReader() {}

  /** Replaces a database's name of a type with the spec's, and adds the keys that it implies. */
  static void addImplied(SpecMap map) {
    SqlTypes.SqlType type =
        map.peek("type")
            .filter(value -> !value.isMap() && !value.isList() && !value.isBlank())
            .flatMap(value -> SqlTypes.parse(value.word()))
            .orElse(null);
    if (type == null) {
      return;
    }
    boolean hasSource = SpecKeys.SOURCES.stream().anyMatch(map::has);
    String word =
        !type.word().equals("json")
            ? type.word()
            : hasSource ? "string" : map.has("keys") ? "map" : map.has("of") ? "array" : "struct";
    map.replace(
        "type",
        word.equals("decimal") && type.size() > 0
            ? "decimal(" + type.size() + "," + type.scale() + ")"
            : word);
    if (word.equals("struct")) {
      map.imply("fields", Map.of("value", Map.of("type", "int", "max", 9999)));
    }
    int length = type.isPadded() ? Math.max(1, type.size()) : type.size();
    if (length > 0 && List.of("string", "bytes").contains(type.word())) {
      if (word.equals("string")) {
        map.imply("max_length", Math.min(length, Bounds.LIMIT));
      }
      if (type.isPadded() || length < LONGEST_BY_DEFAULT) {
        map.imply(
            "length", Map.of("min", type.isPadded() ? length : (length + 1) / 2, "max", length));
      }
    }
    if (type.isSerial() && !hasSource) {
      map.imply("min", 1);
      map.imply("sequence", true);
    }
    type.greatest().ifPresent(greatest -> limit(map, type.name(), greatest));
  }

  /** A range ends with its type, unless its cardinality ends it. */
  private static void limit(SpecMap map, String type, int greatest) {
    for (String key : List.of("min", "max", "cardinality", "values")) {
      if (map.peek(key).stream()
          .flatMap(value -> value.isList() ? value.list().stream() : Stream.of(value))
          .anyMatch(value ->
              value.isPlain()
                  && value.word().matches("-?\\d+")
                  && value
                          .number()
                          .abs()
                          .compareTo(
                              BigDecimal.valueOf(
                                  greatest
                                      + (value.word().startsWith("-") || key.equals("cardinality")
                                          ? 1L
                                          : 0)))
                      > 0)) {
        map.fault(
            map.lineOf(key),
            key + ": a " + type + " holds from " + (-greatest - 1) + " to " + greatest);
      }
    }
    if (!map.has("cardinality")) {
      map.imply("max", greatest);
    }
    if (map.peek("distribution")
        .filter(SpecValue::isMap)
        .flatMap(how -> new SpecMap(how).peek("type"))
        .filter(name -> name.isWord("normal"))
        .isPresent()) {
      map.imply("min", -greatest - 1);
    }
  }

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
        || SqlTypes.parse(value.word()).isPresent()
        || SpecKeys.TYPES.contains(value.word());
  }

  static String typeName(SpecValue value) {
    if (Literals.decimalType(value.word()).isPresent()) {
      return "decimal";
    }
    if (value.word().matches("(decimal|numeric) ?\\(.*")) {
      throw new BadRequestException(
          "a comma ends a value inside braces; write precision and scale as keys of their own");
    }
    return SpecKeys.choice(value, SpecKeys.TYPES, "type");
  }

  static String requireString(SpecValue type) {
    if (!typeName(type).equals("string")) {
      throw new BadRequestException(
          "this column gives strings; CAST them in an expr for another type");
    }
    return "string";
  }
}
