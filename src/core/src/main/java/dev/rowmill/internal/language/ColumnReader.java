package dev.rowmill.internal.language;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.TimeFormat;
import dev.rowmill.spec.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the columns of a spec file. */
final class ColumnReader {
  private static final Bounds DEFAULT_SIZE = new Bounds(1, 5);

  private final Function<String, Location> locate;
  private final FileColumnReader files;
  private final Set<String> tables;
  private final ColumnFaults faults;

  ColumnReader(Function<String, Location> locate, Set<String> tables, ColumnFaults faults) {
    this.faults = faults;
    this.locate = locate;
    files = new FileColumnReader(locate);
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

  /** One column, or its copies. */
  private List<Column> read(
      SpecValue value, String name, int line, boolean isKey, boolean isNamed) {
    faults.note(value.path(), line);
    // A bare type is short for {type: ...}.
    SpecMap map =
        value.isMap() || value.isList()
            ? new SpecMap(value, SpecKeys.COLUMN)
            : SpecMap.of("type", value);
    String own = isNamed ? name : map.get("name", SpecValue::text).orElse(name);
    TypeReader.addImplied(map);
    boolean hidden = isNamed && map.flag("hidden");
    Optional<Integer> repeat = isNamed ? map.get("repeat", ColumnReader::copies) : Optional.empty();
    boolean computesNulls = map.peek("nulls").filter(SpecValue::isComputed).isPresent();
    Optional<Double> nulls = computesNulls ? Optional.empty() : map.get("nulls", SpecValue::share);
    String nullsSql = computesNulls ? map.get("nulls", SpecValue::sql).orElse(null) : null;
    String pattern = map.get("format", ColumnReader::timePattern).orElse(null);
    String zone = map.get("zone", CalendarKeys::zone).orElse(null);
    String suffix = map.get("suffix", SpecValue::text).orElse("");
    int maxLength = map.get("max_length", ColumnReader::maxLength).orElse(0);
    // Beside words, a file is their vocabulary.
    List<String> sources =
        SpecKeys.SOURCES.stream()
            .filter(key -> map.has(key) && !(key.equals("file") && map.has("words")))
            .toList();
    map.atMostOne(sources);
    Stream.of(
            "file",
            "weights",
            "min",
            "max",
            "nulls",
            "format",
            "zone",
            "max_length",
            "suffix",
            "locale")
        .filter(map::has)
        .forEach(key -> faults.note(value.path() + ": " + key, map.lineOf(key)));
    Optional<Column> column;
    if (sources.contains("colspec")) {
      map.atMostOne(Stream.of("colspec", "nulls").filter(map::has).toList());
      column =
          map.get(
              "colspec", colspec -> ColspecReader.column(name, colspec.text(), locate, file -> {}));
    } else {
      column =
          values(map, sources.isEmpty() ? "type" : sources.get(0), isKey)
              .map(values -> new Column(name, values, nulls.orElse(0.0)));
    }
    map.checkAllUsed(
        sources.isEmpty() ? "a column of this type" : "a column with " + sources.get(0));
    if (column.isEmpty() || map.isBroken()) {
      faults.noteUnreadable(value.path());
    }
    Column read =
        map.isBroken() || column.isEmpty()
            ? new Column(name, ColumnFaults.UNREADABLE, 0)
            : new Column(
                own,
                column.get().values(),
                column.get().nullRate(),
                hidden,
                nullsSql,
                pattern == null && zone == null ? null : new TimeFormat(pattern, zone),
                maxLength,
                suffix);
    if (repeat.isEmpty()) {
      return List.of(read);
    }
    if (!(read.values() instanceof Values.Nested)
        && read.withNested().skip(1).anyMatch(inner -> inner.values() instanceof Values.Person)) {
      map.fault(
          map.lineOf("repeat"),
          "every copy would tell of the same person; write them out, each with a who of its own, or use an array");
    }
    value.faults().countValues(line, repeat.get());
    IntStream.rangeClosed(1, repeat.get())
        .forEach(copy -> faults.noteCopy(value.path() + copy, value.path()));
    return IntStream.rangeClosed(1, repeat.get())
        .mapToObj(copy -> copyOf(read, name + copy, copy))
        .toList();
  }

  /** Each copy tells of a person of its own. */
  private static Column copyOf(Column column, String name, int copy) {
    if (!(column.values() instanceof Values.Person person)) {
      return column.named(name);
    }
    Values values = new Values.Person(person.part(), person.who() + copy, person.locale());
    return new Column(
        name,
        values,
        column.nullRate(),
        column.hidden(),
        column.nullRateSql(),
        column.format(),
        column.maxLength(),
        column.suffix());
  }

  private Optional<Values> values(SpecMap map, String source, boolean isKey) {
    return switch (source) {
      case "references" -> reference(map);
      case "expr" -> map.get("expr", sql -> new Values.Expression(sql.text()));
      case "template" -> map.get("template", text -> new Values.Template(text.text()));
      case "after" -> AfterReader.read(map);
      case "position" -> map.get("position", flag -> requireTrue(flag, new Values.Position()));
      case "clock" -> clock(map);
      case "pattern", "regex", "faker", "words", "person" -> {
        map.get("type", TypeReader::requireString);
        yield switch (source) {
          case "pattern" -> new DomainReader(map, isKey).pattern();
          case "regex" -> new DomainReader(map, isKey).regex();
          case "faker" -> new DomainReader(map, isKey).faker();
          case "words" -> files.prose(map);
          default -> person(map);
        };
      }
      case "values" -> new DomainReader(map, isKey).listed(TypeReader.scalarType(map).orElse(null));
      case "file" -> files.file(map);
      case "mapping" -> files.mappingFile(map);
      case "lines" -> files.lines(map);
      case "cases" -> cases(map);
      default -> typed(map, isKey);
    };
  }

  private Optional<Values> typed(SpecMap map, boolean isKey) {
    if (!map.has("type") && !map.has("length")) {
      return map.build(() -> {
        throw new BadRequestException(
            map.has("walk") || ParameterReader.hasComputed(map)
                ? "add the type of its values, such as type: int"
                : "say which values it has, with type, " + String.join(", ", SpecKeys.SOURCES));
      });
    }
    String type = map.has("type") ? map.get("type", TypeReader::typeName).orElse("") : "string";
    if (type.equals("struct")) {
      return map.require("fields", fields -> readAll(fields, Set.of()))
          .flatMap(fields -> map.build(() -> new Values.Struct(fields)));
    }
    if (type.equals("array") || type.equals("map")) {
      Bounds size = map.get("size", DomainReader::bounds).orElse(DEFAULT_SIZE);
      boolean isLettered =
          type.equals("map") && map.get("keys", keys -> keys.isWord("letters")).orElse(false);
      Optional<Column> keys =
          type.equals("map") && !isLettered ? part(map, "keys", true) : Optional.empty();
      Optional<Column> elements = part(map, "of", false);
      return map.build(() ->
          keys.isPresent()
              ? new Values.MapOf(size, keys.get(), elements.orElseThrow())
              : isLettered
                  ? new Values.LetteredMap(size, elements.orElseThrow())
                  : new Values.ListOf(size, elements.orElseThrow()));
    }
    Optional<ScalarType> scalar =
        map.has("type")
            ? (type.isEmpty() ? Optional.empty() : TypeReader.scalarType(map))
            : Optional.of(ScalarType.STRING);
    return scalar.flatMap(known -> new DomainReader(map, isKey).ofType(known));
  }

  private Optional<Column> part(SpecMap map, String key, boolean isKey) {
    return part(map, key, key, isKey);
  }

  private Optional<Column> part(SpecMap map, String key, String name, boolean isKey) {
    return map.require(
        key,
        value -> {
          Column part = read(value.named(name), name, map.lineOf(key), isKey, false).get(0);
          return part.values().equals(ColumnFaults.UNREADABLE) ? null : part;
        });
  }

  private Optional<Values> cases(SpecMap map) {
    ScalarType type = TypeReader.scalarType(map).orElse(null);
    return map.get(
        "cases",
        list -> {
          List<Optional<Values.Cases.Case>> cases = new ArrayList<>();
          for (SpecValue value : list.list()) {
            String name = Values.Cases.nameOf(cases.size());
            SpecMap one = new SpecMap(value, SpecKeys.CASE);
            faults.note(value.path() + ": when of " + name, one.lineOf("when"));
            cases.add(oneCase(one, name));
          }
          return cases.stream().anyMatch(Optional::isEmpty)
              ? null
              : new Values.Cases(cases.stream().map(Optional::orElseThrow).toList(), type);
        });
  }

  private Optional<Values.Cases.Case> oneCase(SpecMap map, String name) {
    List<String> tests = Stream.of("when", "share", "else").filter(map::has).toList();
    map.atMostOne(tests);
    if (tests.isEmpty() && !map.isBroken()) {
      map.fault(map.lineOf("then"), "a case needs when, share or else");
    }
    String when = map.get("when", SpecValue::text).orElse(null);
    Double share = map.get("share", SpecValue::share).orElse(null);
    String key = map.has("else") ? "else" : "then";
    boolean isNull = map.require(key, ColumnReader::isNullCase).orElse(true);
    Column then = isNull ? null : part(map, key, name, false).orElse(null);
    map.checkAllUsed("a case with else");
    return map.build(() -> new Values.Cases.Case(when, share, then));
  }

  /** People write a bare constant here, which would be taken for a type. */
  private static boolean isNullCase(SpecValue value) {
    if (value.isMap() || value.isList()) {
      return false;
    }
    if (!value.isWord("null") && !value.isNull() && !TypeReader.isType(value)) {
      throw new BadRequestException(
          "expected a column or null; a constant is {values: [" + value.text() + "]}");
    }
    return !TypeReader.isType(value);
  }

  private static Optional<Values> person(SpecMap map) {
    Optional<Values.Person.Part> part =
        map.get(
            "person",
            value ->
                Values.Person.Part.valueOf(
                    SpecKeys.choice(value, SpecKeys.PERSON, "field of a person")
                        .toUpperCase(Locale.ROOT)));
    String who = map.get("who", SpecValue::text).orElse("");
    String locale = map.get("locale", SpecValue::text).orElse(null);
    if (map.flag("unique") && part.isPresent() && !part.get().neverRepeats()) {
      map.fault(map.lineOf("unique"), "names repeat; a person's email and username never do");
    }
    return map.build(() -> new Values.Person(part.orElseThrow(), who, locale));
  }

  private static String timePattern(SpecValue value) {
    if (value.isWord(TimeFormat.EPOCH) || value.isWord(TimeFormat.EPOCH_MS)) {
      return value.word();
    }
    if (!value.text().contains("%")) {
      throw new BadRequestException(
          "expected epoch, epoch_ms or a pattern of strftime, such as \"%d/%m/%Y %H:%M\", but got "
              + Literals.quote(value.text()));
    }
    return value.text();
  }

  private static int maxLength(SpecValue value) {
    Checks.range("it", value.count(), 1, Bounds.LIMIT);
    return (int) value.count();
  }

  private Optional<Values> reference(SpecMap map) {
    Optional<List<String>> target = map.get("references", value -> target(value.text().strip()));
    double orphans = map.get("orphans", SpecValue::share).orElse(0.0);
    double unused = map.get("unused", SpecValue::share).orElse(0.0);
    return new DistributionReader(map)
        .readForReference()
        .map(how ->
            new Values.Reference(
                target.orElseThrow().get(0), target.orElseThrow().get(1), how, orphans, unused));
  }

  /** A name can hold dots, so the table is the longest that the text starts with. */
  private List<String> target(String text) {
    String table =
        tables.stream()
            .filter(name -> text.startsWith(name + "."))
            .max(Comparator.comparingInt(String::length))
            .orElseThrow(() ->
                text.contains(".")
                    ? Suggestions.noTable(text.substring(0, text.indexOf('.')), tables)
                    : new BadRequestException(
                        "expected table.column, but got " + Literals.quote(text)));
    return List.of(table, text.substring(table.length() + 1));
  }

  private static Values requireTrue(SpecValue flag, Values values) {
    if (!flag.truth()) {
      throw new BadRequestException("it can only be true");
    }
    return values;
  }

  private static Optional<Values> clock(SpecMap map) {
    map.get(
        "type",
        type -> {
          if (!type.isWord("timestamp")) {
            throw new BadRequestException("a clock is a timestamp; hide it, and cast it with expr");
          }
          return type;
        });
    Values clock =
        map.<Values>get("late", late -> late(new SpecMap(late, SpecKeys.LATE)))
            .orElse(Values.Clock.ON_TIME);
    return map.get("clock", flag -> requireTrue(flag, clock));
  }

  private static @Nullable Values late(SpecMap map) {
    Optional<Double> share = map.require("share", SpecValue::share);
    Optional<Duration> max = map.require("max", value -> Times.fixedDuration(value.text()));
    return map.build(() -> new Values.Clock(share.orElseThrow(), max.orElseThrow())).orElse(null);
  }

  private static int copies(SpecValue value) {
    Checks.range("it", value.count(), 1, Table.MAX_COLUMNS);
    return (int) value.count();
  }
}
