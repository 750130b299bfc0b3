package dev.rowmill.internal.bind;

import dev.rowmill.internal.change.History;
import dev.rowmill.internal.change.Lineage;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import dev.rowmill.spec.View;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which columns an update draws again, and the refusals of all that could not keep its guarantees
 * under changes.
 */
final class ChangeRules {
  private static final Pattern RANDOM = Pattern.compile("(?i)\\brandom\\s*\\(");

  private ChangeRules() {}

  /**
   * The columns that an update draws again. One that is listed and has no draws of its own only
   * follows others.
   */
  static Set<String> redrawn(Scope scope) {
    Table table = scope.table;
    List<Column> listed =
        Checks.under(
            "columns", () -> table.changes().columns().stream().map(table::column).toList());
    for (Column column : listed) {
      obstacle(table, column)
          .ifPresent(reason -> {
            throw new BadRequestException(
                "columns: " + column.name() + " " + reason + "; take it out of the list");
          });
    }
    Stream<Column> chosen =
        table.changes().update() == 0 || !listed.isEmpty()
            ? listed.stream()
            : table.columns().stream()
                .filter(column ->
                    obstacle(table, column).isEmpty()
                        && column.withNested().noneMatch(part -> identifies(table, part)));
    return chosen
        .filter(column -> hasOwnDraws(scope, column))
        .map(Column::name)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Refuses a table that no batch could be made of, going by the spec alone. */
  static void checkTable(Scope scope) {
    Table table = scope.table;
    History history = scope.history().history;
    if (table.changes().insert() > 0 && table.growth() instanceof Growth.PerParent per) {
      throw new BadRequestException(
          "its rows come with those of " + per.parent() + "; put insert there");
    }
    if (history.gainsRows() || history.touchesOldRows()) {
      Optional<String> conflict =
          table.rate() != null
              ? Optional.of("rate")
              : table.duplicates() > 0
                  ? Optional.of("duplicates")
                  : table.columns().stream()
                      .filter(column -> column.values() instanceof Values.Lines)
                      .findAny()
                      .map(column -> "the lines of an input");
      conflict.ifPresent(key -> {
        throw new BadRequestException(
            "a table that changes, or whose parent or children do, cannot have "
                + key
                + "; drop one of them"
                + (table.rate() == null ? "" : ", and pace the batches with --rate"));
      });
    }
    for (String name : List.of(View.OP, View.BATCH)) {
      if (table.columns().stream()
          .anyMatch(column -> column.name().equalsIgnoreCase(name) && !column.hidden())) {
        throw new BadRequestException(
            "a batch has a column " + name + " of its own; give this table's another name");
      }
    }
  }

  /** Refuses updates that would change a key, or nothing. */
  static void checkColumns(Scope scope, Map<String, BoundColumn> written) {
    Table table = scope.table;
    for (String name : table.changes().columns()) {
      if (!scope.column(table.column(name)).node().readsBatch()) {
        throw new BadRequestException(
            "columns: "
                + name
                + " draws nothing of its own; list the columns that it is made from");
      }
    }
    if (table.changes().update() > 0
        && written.values().stream().noneMatch(column -> column.node().readsBatch())) {
      throw new BadRequestException(
          "an update would change no column that is written; name one under columns");
    }
    List<String> key = keyOf(table, written);
    Stream.concat(
            table.unique().stream().map(name -> scope.column(table.column(name))),
            written.values().stream().filter(column -> key.isEmpty() && isKey(column)))
        .filter(column -> column.node().readsBatch())
        .findFirst()
        .ifPresent(column -> {
          throw new BadRequestException(
              column.name()
                  + " is the key, which an update must not change; leave it and what it is made from out of columns, or give the table another, as in id: {type: long, sequence: true}");
        });
  }

  /**
   * The written columns that tell a row from all others in every batch; none, if there are no such.
   */
  static List<String> keyOf(Table table, Map<String, BoundColumn> written) {
    if (table.duplicates() > 0) {
      return List.of();
    }
    if (!table.unique().isEmpty() && written.keySet().containsAll(table.unique())) {
      return table.unique();
    }
    Optional<String> parent = firstLasting(written, ChangeRules::isParentsKey);
    Optional<String> position =
        firstLasting(
            written,
            column ->
                column.definition().values() instanceof Values.Position
                    && !column.node().isNullable());
    return firstLasting(written, ChangeRules::isKey)
        .map(List::of)
        .or(() -> parent.flatMap(one -> position.map(other -> List.of(one, other))))
        .orElse(List.of());
  }

  /** Whether a column is never null, and names the row's own parent by a key. */
  static boolean isParentsKey(BoundColumn column) {
    Keys keys = column.keys();
    return keys != null
        && keys.generations() == 1
        && keys.space().hasNoRepeats()
        && !column.node().isNullable();
  }

  /**
   * Refuses a reference that picks freely among rows which could be deleted, or whose orphans could
   * get a parent.
   */
  static void checkFreeReference(Scope scope, KeySpace.Parent parent) {
    for (Table table : Lineage.of(scope.binder.spec, parent.table())) {
      if (table.changes().delete() > 0) {
        throw new BadRequestException(
            "it could pick a row that the delete of "
                + table.name()
                + " removes; drop that delete, or update a column such as is_deleted in its place"
                + (parent.table().name().equals(scope.table.name())
                    ? ""
                    : ", or give this table rows: {per: "
                        + parent.table().name()
                        + "}, so that its rows go with their parent"));
      }
      if (table.changes().insert() > 0 && parent.reference().orphans() > 0) {
        throw new BadRequestException(
            "its orphans have the values that the inserts of "
                + table.name()
                + " would get; drop one of them");
      }
    }
  }

  /** Refuses a reference to a unique column that an update changes. */
  static void checkReferenced(BoundColumn column) {
    if (column.node().readsBatch() && column.node().traits().isDistinct()) {
      throw new BadRequestException(
          column.path()
              + " is a key that an update changes, which would leave this reference behind; reference another, and copy this one with expr");
    }
  }

  private static Optional<String> firstLasting(
      Map<String, BoundColumn> written, Predicate<BoundColumn> test) {
    return written.values().stream()
        .filter(test.and(column -> !column.node().readsBatch()))
        .map(BoundColumn::name)
        .findFirst();
  }

  private static boolean isKey(BoundColumn column) {
    return column.node().traits().isDistinct() && !column.node().isNullable();
  }

  /**
   * A reference, or a person whose name is in a unique address, is updated only where it is listed.
   */
  private static boolean identifies(Table table, Column column) {
    return column.values() instanceof Values.Reference
        || (column.values() instanceof Values.Person
            && table.columns().stream()
                .anyMatch(other ->
                    other.values() instanceof Values.Person person
                        && person.part().neverRepeats()));
  }

  /** Why a column cannot be drawn again. */
  private static Optional<String> obstacle(Table table, Column column) {
    List<Values> all = column.withNested().map(Column::values).toList();
    List<Distribution> choices =
        all.stream()
            .flatMap(values ->
                values instanceof Values.Chosen chosen
                    ? Stream.of(chosen.distribution())
                    : Stream.empty())
            .toList();
    if (table.unique().contains(column.name())
        || choices.stream().anyMatch(Distribution::neverRepeats)
        || all.stream()
            .anyMatch(values ->
                values instanceof Values.Keyed keyed
                    && keyed.domain() instanceof Domain.Numbered)) {
      return Optional.of("is a key, which an update must not change");
    }
    boolean isAlone =
        choices.stream()
                .allMatch(how ->
                    how instanceof Distribution.Drawn
                        || how instanceof Distribution.Shuffled
                        || how instanceof Distribution.Follows)
            && all.stream()
                .noneMatch(values ->
                    values instanceof Values.Walk
                        || values instanceof Values.Position
                        || values instanceof Values.Clock
                        || values instanceof Values.Lines);
    return isAlone
        ? Optional.empty()
        : Optional.of("goes by its place among the other rows, and cannot be drawn again alone");
  }

  private static boolean hasOwnDraws(Scope scope, Column column) {
    Values values = column.values();
    boolean onlyFollows =
        values instanceof Values.Template
            || (values instanceof Values.Expression expression
                && !RANDOM.matcher(expression.sql()).find())
            || (values instanceof Values.Chosen chosen
                && chosen.distribution() instanceof Distribution.Follows)
            || !Ancestry.lineage(scope, values).isEmpty();
    return !onlyFollows || column.nullRate() > 0 || column.nullRateSql() != null;
  }
}
