package dev.rowmill.internal.language;

import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.input.InputFiles;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.parse.Scaling;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Changes;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.SortKey;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.View;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the spec language. Its faults are thrown together when the spec is bound, since some depend
 * on the row counts.
 */
public final class SpecReader {
  public static final int MAX_TABLES = 1000;

  private final Faults faults;
  private final SpecMap top;
  private final ColumnReader columns;
  private final ColumnFaults columnFaults = new ColumnFaults();
  private final long seed;
  private final @Nullable Instant start;
  private final View view;
  private final List<Table> tables = new ArrayList<>();
  private final Map<String, Integer> lines = new HashMap<>();
  private final Set<String> withoutRows = new HashSet<>();
  private final Map<String, String> output = new HashMap<>();
  private final Optional<Boolean> header;

  private final InputFiles files = new InputFiles();

  private SpecReader(
      org.snakeyaml.engine.v2.nodes.Node root,
      Faults faults,
      Function<String, Location> locate,
      List<String> formats) {
    this.faults = faults;
    top = new SpecMap(new SpecValue(root, "", 0, faults), SpecKeys.TOP);
    seed = top.get("seed", value -> value.valueOf(ScalarType.LONG).longValue()).orElse(0L);
    start = top.get("start", value -> Times.instant(value.text())).orElse(null);
    view = readView();
    header = top.get("header", SpecValue::truth);
    Map.of("format", formats, "compression", SpecKeys.CODECS)
        .forEach((key, choices) ->
            top.get(
                    key,
                    value ->
                        choices.isEmpty() ? value.word() : SpecKeys.choice(value, choices, key))
                .ifPresent(choice -> output.put(key, choice)));
    Optional<SpecMap> named = top.require("tables", SpecMap::new);
    columns = new ColumnReader(locate, named.map(SpecMap::keys).orElse(Set.of()), columnFaults);
    named.ifPresent(this::readTables);
  }

  /**
   * Reads a file, which {@code name} stands for in messages.
   *
   * @param locate gets the URI of each file that the spec names
   * @param formats the formats that the spec can name; if there are none, any
   */
  public static SpecReader ofFile(
      String name, Location location, Function<String, Location> locate, List<String> formats) {
    try (InputStream in = Storage.at(location).open("", 0)) {
      return ofStream(name, in, location, locate, formats);
    } catch (IOException e) {
      throw IoErrors.cannotRead(location.text(), e);
    }
  }

  /** Reads a stream to its end, as if it were the file at that location. */
  public static SpecReader ofStream(
      String name,
      InputStream in,
      Location location,
      Function<String, Location> locate,
      List<String> formats) {
    Faults faults = new Faults(name, false);
    return new SpecReader(
        YamlFile.read(in, location, faults),
        faults,
        path -> locate.apply(location.resolveSibling(path).asUri()),
        formats);
  }

  /** Reads the text of a spec that names no file. */
  public static SpecReader ofText(String name, String text) {
    Faults faults = new Faults(name, false);
    return new SpecReader(YamlFile.parse(text, faults), faults, Location::new, List.of());
  }

  /**
   * The spec that {@link SpecWriter} made a tree of. It was checked when it was written, so no file
   * is read.
   */
  public static Spec stored(String name, Object tree) {
    Faults faults = new Faults(name, true);
    SpecReader reader = new SpecReader(YamlFile.nodeOf(tree), faults, Location::new, List.of());
    Spec spec = reader.sized(reader.seed, Scaling.NONE, UnaryOperator.identity());
    faults.throwAny();
    return spec;
  }

  /**
   * Binds every column, and so reads the files of values; each once, however often this is called.
   */
  public BoundSpec bind(long otherSeed, Scaling scaling) {
    return bind(otherSeed, scaling, UnaryOperator.identity());
  }

  /** {@code timing} sets rates, the start and the view, before the tables are sized. */
  public BoundSpec bind(long otherSeed, Scaling scaling, UnaryOperator<Spec> timing) {
    BoundSpec spec = new BoundSpec(sized(otherSeed, scaling, timing), files);
    spec.faults().forEach(fault -> columnFaults.report(fault, faults));
    faults.throwAny();
    return spec;
  }

  /** Whether a table says nothing of its rows, so that a rate makes it endless. */
  public boolean lacksRows(String table) {
    return withoutRows.contains(table);
  }

  public InputFiles files() {
    return files;
  }

  private Spec sized(long otherSeed, Scaling scaling, UnaryOperator<Spec> timing) {
    Spec asRead = new Spec(otherSeed, tables, start, view);
    if (faults.isEmpty()) {
      scaling.rows().keySet().forEach(asRead::table);
      asRead = timing.apply(asRead);
    }
    for (Table table : asRead.tables()) {
      if (lacksRows(table.name())
          && table.rate() != null
          && !scaling.rows().containsKey(table.name())) {
        asRead = asRead.withTable(table.withoutEnd());
      }
    }
    List<Table> sized = new ArrayList<>();
    for (Table table : asRead.tables()) {
      try {
        if (lacksRows(table.name())
            && table.rate() == null
            && !scaling.rows().containsKey(table.name())) {
          throw new BadRequestException("the key rows is missing");
        }
        sized.add(table.withRows(RowCounts.of(scaling, asRead, table)));
      } catch (BadRequestException e) {
        faults.add(
            lines.getOrDefault(table.name(), 1), table.name(), String.valueOf(e.getMessage()));
        sized.add(silenced(table.name(), table.columns()));
      }
    }
    return asRead.withTables(sized);
  }

  public long seed() {
    return seed;
  }

  public List<String> tableNames() {
    return tables.stream().map(Table::name).toList();
  }

  /** The word that the top of the spec has for {@code format} or {@code compression}. */
  public Optional<String> output(String key) {
    return Optional.ofNullable(output.get(key));
  }

  public Optional<Boolean> header() {
    return header;
  }

  public View view() {
    return view;
  }

  private View readView() {
    top.atMostOne(Stream.of("as_of", "batch").filter(top::has).toList());
    View rows =
        top.get("batch", value -> Views.batches(value.text()))
            .or(() -> top.get("as_of", value -> Views.asOf(value.text())))
            .orElse(View.BASE);
    return top.get("envelope", value -> SpecKeys.choice(value, SpecKeys.ENVELOPES, "envelope"))
            .isPresent()
        ? rows.inDebezium()
        : rows;
  }

  private static @Nullable Changes changes(SpecMap map) {
    List<Double> shares =
        Stream.of("insert", "update", "delete")
            .map(key -> map.get(key, SpecValue::share).orElse(0.0))
            .toList();
    List<String> columns = names(map, "columns");
    return map.build(() -> new Changes(shares.get(0), shares.get(1), shares.get(2), columns))
        .orElse(null);
  }

  private int mostTables() {
    return faults.isStored() ? Integer.MAX_VALUE : MAX_TABLES;
  }

  private void readTables(SpecMap named) {
    named.build(() -> {
      Checks.range("the number of tables", named.keys().size(), 1, mostTables());
      return named;
    });
    for (String name : named.keys().stream().limit(mostTables()).toList()) {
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
    String where = map.get("where", SpecValue::text).orElse(null);
    List<String> partitionBy = names(map, "partition_by");
    List<SortKey> orderBy = names(map, "order_by").stream().map(SortKey::parse).toList();
    BigDecimal rate = map.get("rate", value -> Quantities.parseRate(value.text())).orElse(null);
    double duplicates = map.get("duplicates", SpecValue::share).orElse(0.0);
    Changes changes =
        map.get("changes", value -> changes(new SpecMap(value, SpecKeys.CHANGES)))
            .orElse(Changes.NONE);
    for (String key : List.of("where", "partition_by", "order_by", "rate", "changes")) {
      columnFaults.note(name + ": " + key, map.lineOf(key));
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
    return map.build(() ->
            new Table(
                name,
                rows.filter(Long.class::isInstance).map(Long.class::cast).orElse(0L),
                read,
                growth,
                unique,
                where,
                partitionBy,
                orderBy,
                rate,
                duplicates,
                changes))
        .orElseGet(() -> silenced(name, read));
  }

  /** A list of names, or one alone. */
  private static List<String> names(SpecMap map, String key) {
    return map.get(
            key,
            value ->
                (value.isList() ? value.list() : List.of(value))
                    .stream().map(SpecValue::text).toList())
        .orElse(List.of());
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
    Optional<Distribution> counts = new DistributionReader(map).read(Units.NUMBERS, true, false);
    return map.build(() ->
            new Growth.PerParent(
                parent.orElseThrow(),
                min.orElseThrow(),
                max.orElseThrow(),
                (Distribution.Drawn) counts.orElseThrow()))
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
