package dev.rowmill.parse;

import dev.rowmill.internal.generate.BadColumnException;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.Literals;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Suggestions;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the columns of a spec file, and remembers their lines. */
final class ColumnReader {
  private static final Pattern DECIMAL =
      Pattern.compile("(?:decimal|numeric) ?\\( ?(\\d{1,2}) ?(?:, ?(\\d{1,2}) ?)?\\)");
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
          "datetime",
          "timestamp",
          "numeric",
          "decimal",
          "list",
          "array");
  private static final int DEFAULT_SCALE = 2;
  private static final Bounds DEFAULT_SIZE = new Bounds(1, 5);

  /**
   * Takes the place of a column that could not be read. Making it fails at its own path, which has
   * a fault already.
   */
  private static final Values UNREADABLE =
      new Values.Reference("", "", new Distribution.Uniform(), 0, 0);

  private final ValueFileCache files;
  private final Set<String> tables;
  private final Map<String, Integer> lines = new HashMap<>();
  private final Map<String, String> originals = new HashMap<>();
  private final Set<String> unreadable = new HashSet<>();

  ColumnReader(ValueFileCache files, Set<String> tables) {
    this.files = files;
    this.tables = tables;
  }

  /** The columns of a table or struct. Those in {@code keys} must have values without repeats. */
  List<Column> readAll(SpecValue value, Set<String> keys) {
    SpecMap map = new SpecMap(value);
    Map<String, Column> columns = new LinkedHashMap<>();
    for (String name : map.keys()) {
      for (Column column :
          map.get(
                  name,
                  inner ->
                      read(inner.named(name), name, map.lineOf(name), keys.contains(name), true))
              .orElse(List.of())) {
        if (columns.putIfAbsent(column.name(), column) != null) {
          map.fault(
              map.lineOf(name),
              "with repeat, there is more than one column named " + Literals.quote(column.name()));
        }
      }
    }
    return List.copyOf(columns.values());
  }

  /** Stands in for a column about which nothing more is to be reported. */
  Column silenced(String owner, String name) {
    unreadable.add(owner + "." + name);
    return new Column(name, UNREADABLE, 0);
  }

  void note(String path, int line) {
    lines.put(path, line);
  }

  /**
   * Reports a fault that was found in making a column, unless it follows from one that is reported.
   */
  void report(BadColumnException fault, Faults faults) {
    String path = fault.path();
    while (!lines.containsKey(path) && !originals.containsKey(path) && path.contains(".")) {
      path = path.substring(0, path.lastIndexOf('.'));
    }
    path = originals.getOrDefault(path, path);
    if (!unreadable.contains(path)) {
      faults.add(lines.getOrDefault(path, 1), path, fault.reason());
    }
  }

  /** One column, or its copies. */
  private List<Column> read(
      SpecValue value, String name, int line, boolean isKey, boolean isNamed) {
    note(value.path(), line);
    // A bare type is short for {type: ...}.
    SpecMap map =
        value.isMap() || value.isList()
            ? new SpecMap(value, SpecKeys.COLUMN)
            : SpecMap.of("type", value);
    boolean hidden = isNamed && map.flag("hidden");
    Optional<Integer> repeat = isNamed ? map.get("repeat", ColumnReader::copies) : Optional.empty();
    Optional<Double> nulls = map.get("nulls", SpecValue::share);
    List<String> sources = SpecKeys.SOURCES.stream().filter(map::has).toList();
    map.atMostOne(sources);
    Optional<Column> column;
    if (sources.contains("colspec")) {
      map.atMostOne(Stream.of("colspec", "nulls").filter(map::has).toList());
      column = map.get("colspec", colspec -> Colspecs.column(name, colspec.text(), files));
    } else {
      column =
          values(map, sources.isEmpty() ? "type" : sources.get(0), isKey)
              .map(values -> new Column(name, values, nulls.orElse(0.0)));
    }
    map.checkAllUsed(
        sources.isEmpty() ? "a column of this type" : "a column with " + sources.get(0));
    if (column.isEmpty() || map.isBroken()) {
      unreadable.add(value.path());
    }
    Column read =
        map.isBroken() || column.isEmpty()
            ? new Column(name, UNREADABLE, 0)
            : new Column(name, column.get().values(), column.get().nullRate(), hidden);
    if (repeat.isEmpty()) {
      return List.of(read);
    }
    value.faults().countValues(line, repeat.get());
    IntStream.rangeClosed(1, repeat.get())
        .forEach(copy -> originals.put(value.path() + copy, value.path()));
    return IntStream.rangeClosed(1, repeat.get())
        .mapToObj(copy -> read.named(name + copy))
        .toList();
  }

  private Optional<Values> values(SpecMap map, String source, boolean isKey) {
    return switch (source) {
      case "references" -> reference(map);
      case "expr" -> map.get("expr", sql -> new Values.Expression(sql.text()));
      case "template" -> map.get("template", text -> new Values.Template(text.text()));
      case "after" -> after(map);
      case "position" -> map.get("position", ColumnReader::position);
      case "pattern", "faker" -> {
        map.get("type", ColumnReader::requireString);
        DomainReader domain = new DomainReader(map, files, isKey);
        yield source.equals("faker") ? domain.faker() : domain.pattern();
      }
      case "values" -> new DomainReader(map, files, isKey).listed(scalarType(map).orElse(null));
      case "file" ->
          new DomainReader(map, files, isKey).file(scalarType(map).orElse(ScalarType.STRING));
      default -> typed(map, isKey);
    };
  }

  private Optional<Values> typed(SpecMap map, boolean isKey) {
    if (!map.has("type") && !map.has("length")) {
      return map.build(
          () -> {
            throw new BadRequestException(
                "say which values it has, with type, " + String.join(", ", SpecKeys.SOURCES));
          });
    }
    String type = map.has("type") ? map.get("type", ColumnReader::typeName).orElse("") : "string";
    if (type.equals("struct")) {
      return map.require("fields", fields -> readAll(fields, Set.of()))
          .flatMap(fields -> map.build(() -> new Values.Struct(fields)));
    }
    if (type.equals("array") || type.equals("map")) {
      Bounds size = map.get("size", DomainReader::bounds).orElse(DEFAULT_SIZE);
      Optional<Column> keys = type.equals("map") ? part(map, "keys", true) : Optional.empty();
      Optional<Column> elements = part(map, "of", false);
      return map.build(
          () ->
              keys.isPresent()
                  ? new Values.MapOf(size, keys.get(), elements.orElseThrow())
                  : new Values.ListOf(size, elements.orElseThrow()));
    }
    Optional<ScalarType> scalar =
        map.has("type")
            ? (type.isEmpty() ? Optional.empty() : scalarType(map))
            : Optional.of(ScalarType.STRING);
    return scalar.flatMap(known -> new DomainReader(map, files, isKey).ofType(known));
  }

  private Optional<Column> part(SpecMap map, String key, boolean isKey) {
    return map.require(
        key,
        value -> {
          Column part = read(value.named(key), key, map.lineOf(key), isKey, false).get(0);
          return part.values().equals(UNREADABLE) ? null : part;
        });
  }

  private Optional<Values> reference(SpecMap map) {
    Optional<List<String>> target = map.get("references", value -> target(value.text().strip()));
    double orphans = map.get("orphans", SpecValue::share).orElse(0.0);
    double unused = map.get("unused", SpecValue::share).orElse(0.0);
    return new DistributionReader(map)
        .read(null, true, null)
        .map(
            how ->
                new Values.Reference(
                    target.orElseThrow().get(0),
                    target.orElseThrow().get(1),
                    how,
                    orphans,
                    unused));
  }

  /** A name can hold dots, so the table is the longest that the text starts with. */
  private List<String> target(String text) {
    String table =
        tables.stream()
            .filter(name -> text.startsWith(name + "."))
            .max(Comparator.comparingInt(String::length))
            .orElseThrow(
                () ->
                    new BadRequestException(
                        text.contains(".")
                            ? "there is no table "
                                + Literals.quote(text.substring(0, text.indexOf('.')))
                                + Suggestions.among(text.substring(0, text.indexOf('.')), tables)
                            : "expected table.column, but got " + Literals.quote(text)));
    return List.of(table, text.substring(table.length() + 1));
  }

  private static Optional<Values> after(SpecMap map) {
    Optional<String> base = map.get("after", SpecValue::text);
    boolean isDuration =
        Stream.of("min", "max", "step")
            .anyMatch(key -> map.get(key, SpecValue::hasUnit).orElse(false));
    Units units = Units.ofOffsets(isDuration);
    BigDecimal min = map.get("min", units::distance).orElse(BigDecimal.ZERO);
    Optional<BigDecimal> max = map.require("max", units::distance);
    BigDecimal step = map.get("step", units::distance).orElse(BigDecimal.ZERO);
    DistributionReader choice = new DistributionReader(map);
    map.atMostOne(
        Stream.of("after", "unique", "sequence", "sorted", "cover", "follows")
            .filter(
                key ->
                    key.equals("after")
                        || choice.is(key)
                        || (key.equals("follows") && map.has(key)))
            .toList());
    return choice
        .read(units, true, null)
        .map(
            how ->
                new Values.After(
                    base.orElseThrow(), min, max.orElseThrow(), step, isDuration, how));
  }

  /** Empty if there is no type, or it is wrong. */
  private static Optional<ScalarType> scalarType(SpecMap map) {
    return map.get(
        "type",
        value -> {
          Matcher spelledOut = DECIMAL.matcher(value.word());
          if (spelledOut.matches()) {
            return ScalarType.decimal(
                Integer.parseInt(spelledOut.group(1)),
                spelledOut.group(2) == null ? 0 : Integer.parseInt(spelledOut.group(2)));
          }
          String name = typeName(value);
          Kind kind =
              Stream.of(Kind.values())
                  .filter(each -> each.word().equals(name))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new BadRequestException(
                              "the values of a list or file cannot be of the type " + name));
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

  private static String typeName(SpecValue value) {
    if (DECIMAL.matcher(value.word()).matches()) {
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

  private static String requireString(SpecValue type) {
    if (!typeName(type).equals("string")) {
      throw new BadRequestException(
          "a pattern or faker gives strings; CAST them in an expr for another type");
    }
    return "string";
  }

  private static Values position(SpecValue flag) {
    if (!flag.truth()) {
      throw new BadRequestException("it can only be true");
    }
    return new Values.Position();
  }

  private static int copies(SpecValue value) {
    BadRequestException.checkRange("it", value.count(), 1, Table.MAX_COLUMNS);
    return (int) value.count();
  }
}
