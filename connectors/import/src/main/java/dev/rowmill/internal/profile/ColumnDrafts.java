package dev.rowmill.internal.profile;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.draft.DraftColumn;
import dev.rowmill.internal.draft.DraftTable;
import dev.rowmill.spec.ScalarType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Measures columns of any type. The keys come later, since those of a string depend on all others
 * in the data.
 */
record ColumnDrafts(DuckDb db, Endings endings, DraftTable table) {
  private static final int MAX_DEPTH = 12;

  /** Nothing, for a type that Rowmill lacks. */
  Optional<Supplier<DraftColumn>> of(String path, String type, Cells cells, int depth) {
    Optional<ScalarType> scalar = DataTypes.scalar(type);
    if (scalar.isPresent()) {
      Profile profile = Profile.of(db, scalar.get(), cells, endings);
      return Optional.of(() -> new ScalarDraft(db, profile, endings).keys(false));
    }
    boolean isList = type.endsWith("]");
    if (depth == MAX_DEPTH || !(isList || type.startsWith("MAP(") || type.startsWith("STRUCT("))) {
      table.problem(
          path
              + " is left out, since Rowmill lacks "
              + (depth == MAX_DEPTH ? "so many levels" : "its type " + type));
      return Optional.empty();
    }
    long[] counts = db.counts("SELECT count(*), count(v) FROM " + cells.sample());
    Optional<Supplier<DraftColumn>> nested =
        isList
            ? list(path, cells.present(), depth)
            : type.startsWith("MAP(")
                ? map(path, cells.present(), depth)
                : struct(path, cells.present(), counts[1], depth);
    return nested.map(keys -> () -> Profile.withNulls(keys.get(), counts[0], counts[1]));
  }

  private Optional<Supplier<DraftColumn>> list(String path, Cells cells, int depth) {
    Object size = sizeOf(cells.select("len(v)"));
    return inner(path, cells.elementsOf("v"), depth)
        .map(elements -> () -> DraftColumn.of("type", "array", "size", size, "of", elements.get()));
  }

  /** A map's keys must differ, so they are all listed or all made up. */
  private Optional<Supplier<DraftColumn>> map(String path, Cells cells, int depth) {
    Cells keys = cells.elementsOf("map_keys(v)");
    Object size = sizeOf(cells.select("cardinality(v)"));
    Optional<Profile> ofKeys =
        DataTypes.scalar(typeOf(keys)).map(type -> Profile.of(db, type, keys, endings));
    return inner(path, cells.elementsOf("map_values(v)"), depth)
        .flatMap(values ->
            ofKeys.map(profile ->
                () ->
                    DraftColumn.of(
                        "type",
                        "map",
                        "size",
                        size,
                        "keys",
                        new ScalarDraft(db, profile, endings).mapKeys(),
                        "of",
                        values.get())));
  }

  /** In JSON a field's name can be data, so one that few rows have is not kept. */
  private Optional<Supplier<DraftColumn>> struct(String path, Cells cells, long rows, int depth) {
    Map<String, Supplier<DraftColumn>> fields = new LinkedHashMap<>();
    db.columnsOf("SELECT v.* FROM " + cells.sample())
        .forEach((name, type) -> {
          Cells field = cells.select("v." + DuckDb.name(name));
          if (isRare(field, rows)) {
            table.problem("a field of " + path + " is left out, since few rows have it");
          } else {
            of(path + "." + name, type, field, depth + 1).ifPresent(keys -> fields.put(name, keys));
          }
        });
    return fields.isEmpty()
        ? Optional.empty()
        : Optional.of(() -> {
          DraftColumn all = DraftColumn.of();
          fields.forEach((name, keys) -> all.with(name, keys.get()));
          return DraftColumn.of("type", "struct", "fields", all);
        });
  }

  /** Whether fewer than twenty rows have a value, and most have none. */
  boolean isRare(Cells field, long rows) {
    long[] filled =
        db.counts("SELECT count(DISTINCT r), count(v) FROM " + field.present().numbered());
    return filled[0] < Profile.FEWEST_ROWS && 2 * filled[1] < rows;
  }

  private Optional<Supplier<DraftColumn>> inner(String path, Cells cells, int depth) {
    return of(path, typeOf(cells), cells, depth + 1);
  }

  private String typeOf(Cells cells) {
    return requireNonNull(db.columnsOf("FROM " + cells.sample()).get("v"));
  }

  /** Sizes are even between their bounds, so those lie as far below the mean as above. */
  private Object sizeOf(Cells sizes) {
    long[] seen =
        db.counts("SELECT min(v), max(v), round(2 * avg(v))::BIGINT FROM " + sizes.sample());
    long min = Math.max(seen[0], seen[2] - seen[1]);
    return DraftColumn.bounds(min, Math.max(min, seen[2] - min));
  }
}
