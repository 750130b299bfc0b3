package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.expr.RowContext;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Fields;
import dev.rowmill.internal.graph.Fold;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Reference;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a column, or a table's condition, can see from its row: other columns, those that paths lead
 * to, siblings and children.
 */
final class RowView implements RowContext {
  /** Is told of each column that is read, and whether at other rows. */
  interface Listener {
    void uses(BoundColumn source, boolean atOtherRows);
  }

  private final Scope scope;
  private final RandomBits bits;
  private final Listener listener;

  /** The columns that were read at the row itself so far. */
  private final List<BoundColumn> read = new ArrayList<>();

  /** In an aggregate, the view of the children's parent. */
  private final @Nullable RowView parent;

  RowView(Scope scope, RandomBits bits, Listener listener) {
    this(scope, bits, listener, null);
  }

  private RowView(Scope scope, RandomBits bits, Listener listener, @Nullable RowView parent) {
    this.scope = scope;
    this.bits = bits;
    this.listener = listener;
    this.parent = parent;
  }

  @Override
  public Node column(String path, boolean caseCounts) {
    if (parent == null) {
      return resolve(path, caseCounts);
    }
    String table = scope.table.name();
    if (path.equalsIgnoreCase(table)) {
      throw new BadRequestException(
          "only count takes a table; name one of its columns, as in "
              + table
              + "."
              + scope.table.columns().get(0).name());
    }
    return startsWith(path, table)
        ? resolve(path.substring(table.length() + 1), caseCounts)
        : new Reference(
            scope.ancestry().ancestors(1),
            scope.binder.rowsOf(parent.scope.table),
            parent.column(path, caseCounts));
  }

  @Override
  public RandomBits bits() {
    return bits;
  }

  @Override
  public Node rowNumber() {
    return scope.from(scope.tableScope(), RowNumber.NODE);
  }

  @Override
  public Node lastBatch() {
    if (parent != null) {
      throw new BadRequestException(
          "last_batch cannot stand inside a total; give it a column of " + scope.table.name());
    }
    return scope.binder.isChanging
        ? scope.from(scope.tableScope(), scope.history().written())
        : Call.constant(0);
  }

  @Override
  public Fold.Stretches siblings(String who) {
    requireTableRows(who);

    read.forEach(source -> listener.uses(source, true));
    return scope.tableScope().siblings();
  }

  @Override
  public Children children(String who, List<String> paths) {
    requireTableRows(who);
    List<Table> all =
        scope.binder.spec.tables().stream()
            .filter(table ->
                table.growth() instanceof Growth.PerParent per
                    && per.parent().equals(scope.table.name()))
            .toList();
    List<Table> named =
        all.stream()
            .filter(table ->
                paths.stream()
                    .anyMatch(path ->
                        path.equalsIgnoreCase(table.name()) || startsWith(path, table.name())))
            .toList();
    if (named.isEmpty() && parent != null) {
      throw new BadRequestException(
          who + " cannot stand inside another total; give it a column of its own");
    }
    if (named.size() != 1) {
      // A table that could not be read has lost its parent. Its own fault is the one to report.
      scope.binder.spec.tables().stream()
          .filter(table ->
              !table.name().equals(scope.table.name())
                  && paths.stream().anyMatch(path -> startsWith(path + ".", table.name())))
          .forEach(table -> scope.binder.scopeOf(table.name()).column(table.columns().get(0)));
      throw new BadRequestException(
          who
              + " is over the rows of one table that has rows: {per: "
              + scope.table.name()
              + "}, as in sum(lines.amount); "
              + (all.isEmpty()
                  ? "there is none"
                  : "name one of "
                      + all.stream().map(Table::name).collect(Collectors.joining(", ")))
              + ", and for grandchildren, take a column of the children that does so");
    }
    Scope child = scope.binder.scopeOf(named.get(0).name());
    scope.history().addTotalOver(child.history(), false);
    Listener ofChildren =
        (source, unused) -> {
          listener.uses(source, true);
          scope.history().addTotalOver(child.history(), source.node().readsBatch());
        };
    return new Children(
        child.table.name(),
        child.ancestry().ofParents(),
        child.counted(),
        new RowView(child, bits, ofChildren, this));
  }

  private void requireTableRows(String who) {
    if (scope.isInCollection() || scope.isRedrawn()) {
      throw new BadRequestException(
          who
              + " is about a table's rows; inside "
              + (scope.isInCollection() ? "an array or map" : "a column that an update draws again")
              + ", use a hidden column that has it");
    }
  }

  /** A name with dots is a column's own if there is one, and else a path. */
  private Node resolve(String path, boolean caseCounts) {

    for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
      String head = path.substring(0, end);
      String rest = end == path.length() ? null : path.substring(end + 1);
      Scope.Found found = scope.lookUp(head, caseCounts).orElse(null);
      if (found != null && (rest == null || leadsOn(found.column()))) {
        listener.uses(found.column(), false);
        read.add(found.column());
        return scope.from(
            found.scope(), rest == null ? found.column().node() : inside(found, rest, caseCounts));
      }
      List<Growth.PerParent> lineage =
          rest == null
              ? List.of()
              : Ancestry.lineage(
                  scope, name -> caseCounts ? name.equals(head) : name.equalsIgnoreCase(head));
      if (rest != null && !lineage.isEmpty()) {
        Scope ancestor = scope.binder.scopeOf(lineage.get(lineage.size() - 1).parent());
        Node target = atOtherRows(ancestor, rest, caseCounts);
        return scope.from(
            scope.tableScope(),
            scope
                .tableScope()
                .copied(
                    new Reference(
                        scope.ancestry().ancestors(lineage.size()),
                        scope.binder.rowsOf(ancestor.table),
                        target)));
      }
    }
    throw notFound(path, caseCounts);
  }

  private Node atOtherRows(Scope table, String path, boolean caseCounts) {
    return new RowView(table, bits, (source, unused) -> listener.uses(source, true))
        .column(path, caseCounts);
  }

  private static boolean leadsOn(BoundColumn column) {
    return column.parent().isPresent() || column.node().shape() instanceof StructVector;
  }

  /** A field of a struct, or a column of the row that a reference picked. An orphan picked none. */
  private Node inside(Scope.Found found, String path, boolean caseCounts) {
    Keys keys = found.column().keys();
    if (keys == null) {
      return Fields.fieldOf(found.column().node(), path, caseCounts);
    }
    Scope table = scope.binder.scopeOf(found.column().parent().orElseThrow().table().name());
    Node target = table.duplicates().repeat(atOtherRows(table, path, caseCounts));
    Node picked = new Reference(keys.node(), scope.binder.rowsOf(table.table), target);
    return Mask.of(
        target.readsBatch() ? found.scope().copied(picked) : picked,
        Stream.concat(keys.masks().stream(), keys.matched().stream()).toList());
  }

  private BadRequestException notFound(String path, boolean caseCounts) {
    String head = path.split("\\.", 2)[0];
    if (head.equals(path)) {
      return scope.noColumn(path);
    }
    if (scope.lookUp(head, caseCounts).isPresent()) {
      return new BadRequestException(
          head + " is no reference or struct, so " + Literals.quote(path) + " leads nowhere");
    }
    return scope.binder.spec.tables().stream()
            .anyMatch(table -> table.name().equalsIgnoreCase(head))
        ? new BadRequestException(
            head
                + " is no ancestor of "
                + scope.table.name()
                + ", so "
                + Literals.quote(path)
                + " names no one row; go through a column that references it, or for children use sum, count, min, max or avg")
        : scope.noColumn(head);
  }

  private static boolean startsWith(String path, String table) {
    return path.regionMatches(true, 0, table + ".", 0, table.length() + 1);
  }
}
