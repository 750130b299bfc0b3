package dev.rowmill.internal.profile;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.draft.DraftColumn;
import dev.rowmill.internal.draft.DraftSpec;
import dev.rowmill.internal.draft.DraftTable;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Drafts the spec of some tables of data. */
public final class DataDraft {
  private static final long SEEDS = 1_000_000;

  /** Ends the name of a hidden column that another lags behind. */
  private static final String IN_ORDER = "_in_order";

  private final DuckDb db;
  private final Map<String, Long> counts;
  private final DraftSpec spec = new DraftSpec();
  private final Endings endings = new Endings();
  private final Map<String, DataTable> tables = new LinkedHashMap<>();
  private final List<DataColumn> scalars = new ArrayList<>();

  /** By table and column, in their order. */
  private final Map<String, Map<String, Supplier<DraftColumn>>> columns = new HashMap<>();

  /** For each table with rows per parent, that parent. */
  private final Map<String, String> owners = new HashMap<>();

  private DataDraft(DuckDb db, Map<String, Long> counts) {
    this.db = db;
    this.counts = counts;
  }

  public static DraftSpec of(List<Path> sources, Map<String, Long> rows) throws IOException {
    List<DataFiles> all = new ArrayList<>();
    for (Path source : sources) {
      all.addAll(DataFiles.in(source));
    }
    Checks.distinct("table", all.stream().map(DataFiles::name).toList());
    DraftSpec.checkNames(rows, all.stream().map(DataFiles::name).collect(Collectors.toSet()));
    try (DuckDb db = new DuckDb()) {
      DataDraft draft = new DataDraft(db, rows);
      for (DataFiles files : all) {
        try {
          draft.measure(files);
        } catch (BadRequestException e) {
          throw String.valueOf(e.getMessage()).contains(files.files().get(0).toString())
              ? e
              : Checks.in(e, files.files().get(0).toString());
        }
      }
      draft.relate();
      return draft.write();
    }
  }

  private void measure(DataFiles files) {
    DataTable table = DataTable.open(db, files, tables.size(), spec.table(files.name()));
    DraftTable draft =
        spec.table(table.name())
            .with("rows", counts.getOrDefault(table.name(), counts.getOrDefault("", table.rows())));
    ColumnDrafts nested = new ColumnDrafts(db, endings, draft);
    Map<String, Supplier<DraftColumn>> own = new LinkedHashMap<>();
    tables.put(table.name(), table);
    columns.put(table.name(), own);
    table
        .types()
        .forEach((name, type) -> {
          Cells cells = Cells.of(table, name);
          Optional<ScalarType> scalar = DataTypes.scalar(type);
          if (files.format() == DataFiles.Format.JSON && nested.isRare(cells, table.rows())) {
            draft.problem("a field is left out, since few rows have it");
          } else if (scalar.isEmpty()) {
            nested.of(name, type, cells, 0).ifPresent(keys -> own.put(name, keys));
          } else {
            DataColumn column =
                new DataColumn(table, name, Profile.of(db, scalar.get(), cells, endings));
            ScalarDraft keys = new ScalarDraft(db, column.profile(), endings);
            scalars.add(column);
            Optional<String> lag =
                new TimeSeries(db, column)
                    .lag()
                    .filter(unused -> !table.types().containsKey(name + IN_ORDER));
            lag.ifPresent(
                unused -> own.put(name + IN_ORDER, () -> keys.sorted().with("hidden", true)));
            own.put(
                name,
                () ->
                    lag.map(most ->
                            column
                                .profile()
                                .withNulls(
                                    DraftColumn.of(
                                            "after", name + IN_ORDER, "min", "0s", "max", most)
                                        .guessed("nearly sorted")))
                        .orElseGet(() -> column.looksLikeKey() ? keys.key() : keys.keys(true)));
          }
        });
  }

  private void relate() {
    List<DataColumn> unique = scalars.stream().filter(DataColumn::isUnique).toList();
    List<ForeignKey> keys =
        scalars.stream().flatMap(column -> ForeignKey.find(db, column, unique).stream()).toList();
    keys.forEach(
        key -> set(key.parent(), () -> new ScalarDraft(db, key.parent().profile(), endings).key()));
    Set<ForeignKey> clustered =
        keys.stream()
            .filter(key -> Children.areClustered(db, key.child()))
            .collect(Collectors.toSet());
    Map<ForeignKey, DraftColumn> settled = new HashMap<>();
    // A table's rows belong to the nearest of its ancestors, which has the most rows.
    keys.stream()
        .filter(clustered::contains)
        .sorted(Comparator.comparingLong(key -> -key.parent().profile().rows()))
        .forEach(key -> own(key, keys, settled));
    for (DataTable table : tables.values()) {
      List<ForeignKey> pair = pairOf(table, keys);
      if (!pair.isEmpty() && !owners.containsKey(table.name())) {
        spec.table(table.name())
            .with("unique", pair.stream().map(key -> key.child().name()).toList());
        pair.forEach(key -> settled.put(key, reference(key)));
      }
    }
    for (ForeignKey key : keys) {
      DataTable parent = key.parent().table();
      DraftColumn reference =
          settled.containsKey(key)
              ? settled.get(key)
              : isTree(key)
                  ? reference(key)
                      .with("tree", true)
                      .with("roots", key.child().profile().rows() - key.child().profile().filled())
                  : key.child()
                      .profile()
                      .withNulls(
                          new ReferenceSkew(key)
                              .addTo(
                                  freeReference(key),
                                  clustered.contains(key) && key.orphans() == 0,
                                  () -> spec.table(parent.name()).with("fixed", true)));
      set(
          key.child(),
          () ->
              reference.orElse(
                  freeReference(key)
                      .orElse(new ScalarDraft(db, key.child().profile(), endings).keys(true))));
    }
  }

  private void own(ForeignKey key, List<ForeignKey> keys, Map<ForeignKey, DraftColumn> settled) {
    String table = key.child().table().name();
    String parent = key.parent().table().name();
    if (owners.containsKey(table)) {
      if (descends(table, parent)
          && key.child().profile().filled() == key.child().profile().rows()) {
        settled.put(key, reference(key));
      }
      return;
    }
    if (counts.containsKey(table) || descends(parent, table)) {
      return;
    }
    List<DataColumn> own =
        scalars.stream().filter(column -> column.table().equals(key.child().table())).toList();
    Children.of(db, key, own)
        .filter(
            children -> children.position() != null || pairOf(key.child().table(), keys).isEmpty())
        .ifPresent(children -> {
          owners.put(table, parent);
          settled.put(key, reference(key));
          spec.table(table).with("rows", children.rows());
          String position = children.position();
          if (position != null) {
            spec.table(table).with("unique", List.of(key.child().name(), position));
            requireNonNull(columns.get(table))
                .put(position, () -> DraftColumn.of("position", true));
            own.forEach(column ->
                new TimeSeries(db, column)
                    .along(position)
                    .ifPresent(sql -> set(column, () -> DraftColumn.of("expr", sql))));
          }
        });
  }

  /**
   * In a table with no other key, two references that never meet twice, where chance would have
   * them, are its key.
   */
  private List<ForeignKey> pairOf(DataTable table, List<ForeignKey> keys) {
    List<ForeignKey> both =
        keys.stream()
            .filter(key -> key.child().table().equals(table))
            .filter(key -> key.orphans() == 0 && key.child().profile().filled() == table.rows())
            .limit(2)
            .toList();
    if (both.size() < 2
        || scalars.stream()
            .anyMatch(column -> column.table().equals(table) && column.looksLikeKey())) {
      return List.of();
    }
    String pair =
        both.stream().map(key -> DuckDb.name(key.child().name())).collect(Collectors.joining(", "));
    long[] seen =
        db.counts("SELECT count(*), count(DISTINCT (" + pair + ")) FROM " + table.sample());
    return seen[0] == seen[1]
            && (double) seen[0] * (double) seen[0]
                > 10.0
                    * (double) both.get(0).child().profile().distinct()
                    * (double) both.get(1).child().profile().distinct()
        ? both
        : List.of();
  }

  /** A reference to the own table in which no row names a later one, and the first name none. */
  private boolean isTree(ForeignKey key) {
    Profile profile = key.child().profile();
    String child = DuckDb.name(key.child().name());
    return key.parent().table().equals(key.child().table())
        && key.parent().isWhole()
        && profile.filled() < profile.rows()
        && 10 * profile.filled() > 9 * profile.rows()
        && db.count(
                "SELECT count(*) FROM "
                    + key.child().table().sample()
                    + " WHERE "
                    + child
                    + " >= "
                    + DuckDb.name(key.parent().name()))
            == 0;
  }

  private boolean descends(String table, String ancestor) {
    String owner = owners.get(table);
    return table.equals(ancestor) || (owner != null && descends(owner, ancestor));
  }

  private static DraftColumn reference(ForeignKey key) {
    return DraftColumn.of("references", key.parent().path())
        .guessed("its values are those of this key");
  }

  private static DraftColumn freeReference(ForeignKey key) {
    return reference(key)
        .withIf(key.orphans() > 0, "orphans", DraftColumn.percent(key.orphans(), 3));
  }

  private void set(DataColumn column, Supplier<DraftColumn> keys) {
    requireNonNull(columns.get(column.table().name())).put(column.name(), keys);
  }

  private DraftSpec write() {
    spec.remark(
        "Imported from data. It holds no string that is in fewer than "
            + Profile.FEWEST_ROWS
            + " rows, and its bounds and quantiles are rounded.");
    if (scalars.stream().anyMatch(column -> column.profile().type().kind() == Kind.STRING)) {
      spec.remark(
          "No string of the data ends as a suffix here does, so none that is made up can be one of them.");
    }
    // Data that Rowmill made has the same names, and under its own seed would get its UUIDs again.
    spec.seed(
        1
            + Math.floorMod(
                scalars.stream().map(column -> column.profile().frequent()).toList().hashCode(),
                SEEDS));
    for (DataTable table : tables.values()) {
      DraftTable draft = spec.table(table.name());
      if (!table.folders().isEmpty()) {
        draft.with("partition_by", table.folders());
      }
      requireNonNull(columns.get(table.name()))
          .forEach((name, keys) -> draft.add(name, keys.get()));
    }
    return spec;
  }
}
