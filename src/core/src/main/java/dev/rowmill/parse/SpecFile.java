package dev.rowmill.parse;

import dev.rowmill.internal.generate.SpecCheck;
import dev.rowmill.internal.input.Location;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Suggestions;
import dev.rowmill.spec.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A spec in YAML or JSON. Reading it also reads the files of values that it names. Its faults are
 * thrown together, as a {@link BadSpecException}, when the spec is asked for, since some depend on
 * the row counts.
 */
public final class SpecFile {
  private static final int MAX_TABLES = 1000;

  /**
   * What the top of a spec can say of its output, and how each is spelled there.
   *
   * @hidden
   */
  public static final Map<String, List<String>> OUTPUT_CHOICES =
      Map.of(
          "format",
          List.of("pig", "csv", "tsv", "jsonl", "parquet", "avro", "sql"),
          "compression",
          Stream.of(Codec.values()).map(codec -> codec.name().toLowerCase(Locale.ROOT)).toList());

  private final Faults faults;
  private final SpecMap top;
  private final ColumnReader columns;
  private final ColumnFaults columnFaults = new ColumnFaults();
  private final long seed;
  private final List<Table> tables = new ArrayList<>();
  private final Map<String, Integer> lines = new HashMap<>();
  private final Set<String> withoutRows = new HashSet<>();
  private final Map<String, String> output = new HashMap<>();
  private final Optional<Boolean> header;

  private SpecFile(String name, Location location, Function<String, Location> locate) {
    faults = new Faults(name);
    top = new SpecMap(new SpecValue(YamlFile.read(location, faults), "", 0, faults), SpecKeys.TOP);
    seed = top.get("seed", value -> value.valueOf(ScalarType.LONG).longValue()).orElse(0L);
    header = top.get("header", SpecValue::truth);
    OUTPUT_CHOICES.forEach(
        (key, choices) ->
            top.get(key, value -> SpecKeys.choice(value, choices, key))
                .ifPresent(choice -> output.put(key, choice)));
    Optional<SpecMap> named = top.require("tables", SpecMap::new);
    columns =
        new ColumnReader(
            new ValueFileCache(path -> locate.apply(location.resolveSibling(path).asUri())),
            named.map(SpecMap::keys).orElse(Set.of()),
            columnFaults);
    named.ifPresent(this::readTables);
  }

  /** From a local path, or a URI of a Beam file system that is registered. */
  public static SpecFile read(String path) {
    return read(path, Location.parse(path), Location::parse);
  }

  /**
   * {@code name} stands in messages, and {@code locate} gets the URI of each file that the spec
   * names.
   *
   * @hidden
   */
  public static SpecFile read(String name, Location location, Function<String, Location> locate) {
    return new SpecFile(name, location, locate);
  }

  /** As the file has it. */
  public Spec spec() {
    return spec(seed, Scaling.NONE);
  }

  public Spec spec(long otherSeed, Scaling scaling) {
    Spec asRead = new Spec(otherSeed, tables);
    if (faults.isEmpty()) {
      scaling.rows().keySet().forEach(asRead::table);
    }
    List<Table> sized = new ArrayList<>();
    for (Table table : tables) {
      try {
        if (withoutRows.contains(table.name()) && !scaling.rows().containsKey(table.name())) {
          throw new BadRequestException("the key rows is missing");
        }
        sized.add(table.withRows(scaling.rowsOf(asRead, table)));
      } catch (BadRequestException e) {
        faults.add(
            lines.getOrDefault(table.name(), 1), table.name(), String.valueOf(e.getMessage()));
        sized.add(silenced(table.name(), table.columns()));
      }
    }
    Spec spec = new Spec(otherSeed, sized);
    SpecCheck.faults(spec).forEach(fault -> columnFaults.report(fault, faults));
    faults.throwAny();
    return spec;
  }

  public long seed() {
    return seed;
  }

  public List<String> tableNames() {
    return tables.stream().map(Table::name).toList();
  }

  /**
   * One of {@link #OUTPUT_CHOICES}.
   *
   * @hidden
   */
  public Optional<String> output(String key) {
    return Optional.ofNullable(output.get(key));
  }

  /**
   * Not API.
   *
   * @hidden
   */
  public Optional<Boolean> header() {
    return header;
  }

  private void readTables(SpecMap named) {
    named.build(
        () -> {
          BadRequestException.checkRange(
              "the number of tables", named.keys().size(), 1, MAX_TABLES);
          return named;
        });
    for (String name : named.keys().stream().limit(MAX_TABLES).toList()) {
      lines.put(name, named.lineOf(name));
      columnFaults.note(name, named.lineOf(name));
      named
          .get(
              name,
              value ->
                  readTable(name, new SpecMap(value.named(name), SpecKeys.TABLE), named.keys()))
          .ifPresent(tables::add);
    }
  }

  private Table readTable(String name, SpecMap map, Set<String> names) {
    boolean fixed = map.flag("fixed");
    List<String> unique =
        map.get("unique", list -> list.list().stream().map(SpecValue::text).toList())
            .orElse(List.of());
    if (map.has("unique")) {
      columnFaults.note(name, map.lineOf("unique"));
    }
    if (!map.has("rows") && !map.isBroken()) {
      withoutRows.add(name);
    }
    Optional<Object> rows =
        map.get(
            "rows",
            value ->
                value.isMap()
                    ? perParent(new SpecMap(value, SpecKeys.PER_PARENT), names)
                    : (Object) value.count());
    Growth growth =
        rows.filter(Growth.class::isInstance)
            .map(Growth.class::cast)
            .orElse(fixed ? new Growth.Fixed() : new Growth.Scaled());
    if (fixed && growth instanceof Growth.PerParent) {
      map.fault(map.lineOf("fixed"), "fixed and rows per parent conflict; make the parent fixed");
    }
    List<Column> read =
        map.require("columns", value -> columns.readAll(value, Set.copyOf(unique)))
            .orElse(List.of());
    return map.build(
            () ->
                new Table(
                    name,
                    rows.filter(Long.class::isInstance).map(Long.class::cast).orElse(0L),
                    read,
                    growth,
                    unique))
        .orElseGet(() -> silenced(name, read));
  }

  private static @Nullable Growth perParent(SpecMap map, Set<String> tables) {
    Optional<String> parent =
        map.require(
            "per",
            value -> {
              if (!tables.contains(value.text())) {
                throw Suggestions.noTable(value.text(), tables);
              }
              return value.text();
            });
    Optional<Integer> min = map.require("min", value -> value.smallCount(Growth.PerParent.MOST));
    Optional<Integer> max = map.require("max", value -> value.smallCount(Growth.PerParent.MOST));
    return map.build(
            () -> new Growth.PerParent(parent.orElseThrow(), min.orElseThrow(), max.orElseThrow()))
        .orElse(null);
  }

  /** Stands in for a table whose rows are not known, so that others can still be checked. */
  private Table silenced(String name, List<Column> read) {
    List<String> names =
        read.isEmpty()
            ? List.of("?")
            : read.stream().limit(Table.MAX_COLUMNS).map(Column::name).toList();
    return new Table(
        name,
        Integer.MAX_VALUE,
        names.stream().map(column -> columnFaults.silenced(name, column)).toList());
  }
}
