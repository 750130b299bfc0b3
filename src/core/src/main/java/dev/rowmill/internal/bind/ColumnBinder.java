package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.domain.FreshStrings;
import dev.rowmill.internal.expr.Aggregates;
import dev.rowmill.internal.expr.Calls;
import dev.rowmill.internal.expr.Cases;
import dev.rowmill.internal.expr.ConditionalDraws;
import dev.rowmill.internal.expr.Expressions;
import dev.rowmill.internal.expr.RowContext;
import dev.rowmill.internal.expr.RowParameters;
import dev.rowmill.internal.expr.Texts;
import dev.rowmill.internal.expr.Walks;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Elements;
import dev.rowmill.internal.graph.Fields;
import dev.rowmill.internal.graph.Guarded;
import dev.rowmill.internal.graph.InputLine;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Reference;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.input.IndexedLines;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks one column and makes its node. */
final class ColumnBinder implements ValuesVisitor<Node> {
  final Scope scope;
  final Column column;

  /** The table's unique list, if that may decide the column's keys. */
  final Combination combined;

  /** The sizes of the maps whose keys the column gives, if it does. */
  final @Nullable Bounds mapSizes;

  final RandomBits bits;
  private final List<BoundColumn> sources = new ArrayList<>();
  private @Nullable Keys keys;
  private int depth;

  ColumnBinder(Scope scope, Column column, Combination combined, @Nullable Bounds mapSizes) {
    this.scope = scope;
    this.column = column;
    this.combined = combined;
    this.mapSizes = mapSizes;
    bits = scope.bitsOf(column);
  }

  BoundColumn bind() {
    Node node = visit(column.values());
    node =
        finish().formatted(column.values() instanceof Values.Chosen ? node : finish().text(node));

    Binder.checkDepth(scope.pathOf(column), depth);
    return new BoundColumn(column, scope.pathOf(column), node, keys, List.copyOf(sources), depth);
  }

  @Override
  public Node keyed(Values.Keyed keyed) {
    return chosen(keyed);
  }

  @Override
  public Node reference(Values.Reference reference) {
    return chosen(reference);
  }

  @Override
  public Node file(Values.File file) {
    return chosen(file);
  }

  @Override
  public Node mappingFile(Values.MappingFile file) {
    return chosen(file);
  }

  @Override
  public Node lines(Values.Lines source) {
    if (!scope.isTable() || column.nullRate() > 0 || column.nullRateSql() != null) {
      throw new BadRequestException("lines are a whole column of a table, and have no nulls");
    }
    IndexedLines lines = scope.binder.files.of(source);
    Checks.range("the rows of a table with lines", scope.table.rows(), 0, lines.count());
    return new InputLine(lines);
  }

  @Override
  public Node fresh(Values.Fresh fresh) {
    Bounds length = fresh.length();
    TextVector shape = FreshStrings.shapeOf(fresh.type(), length);
    Call.Kernel kernel =
        (frame, out) -> {
          FreshStrings strings = new FreshStrings(length, bits.fork("letters"), (TextVector) out);
          return count -> strings.fill(frame.numbers().unscaled(), count);
        };
    return Mask.of(new Call(shape, Traits.NONE, List.of(), kernel), nulls());
  }

  @Override
  public Node prose(Values.Prose prose) {
    return Mask.of(ProseColumn.bind(this, prose), nulls());
  }

  @Override
  public Node person(Values.Person person) {
    return Mask.of(new PersonColumn(this, person, calls(List.of())).bind(), nulls());
  }

  @Override
  public Node template(Values.Template template) {
    return derived(calls ->
        Texts.join(
            calls, template.literals(), template.columns().stream().map(this::scalar).toList()));
  }

  @Override
  public Node after(Values.After after) {
    return derived(calls -> new AfterColumn(this, after, calls).bind());
  }

  @Override
  public Node expression(Values.Expression expression) {
    Node node = derived(calls -> expression(expression.sql(), calls, "expr"));
    // An expression promises no key, so none comes and goes with how it is written.
    return node.traits().isDistinct()
        ? Reference.withTraits(node, new Traits(false, node.traits().isSorted()))
        : node;
  }

  @Override
  public Node cases(Values.Cases cases) {
    return derived(calls -> CasesColumn.bind(this, cases, calls));
  }

  @Override
  public Node conditional(Values.Conditional values) {
    return derived(calls ->
        new ConditionalDraws(
                new RowParameters(
                    calls,
                    values.type(),
                    values.parameters(),
                    (key, sql) -> expression(sql, calls, key)),
                values,
                bits.fork("keys"))
            .node());
  }

  @Override
  public Node walk(Values.Walk walk) {
    Node firsts = view("walk").siblings("walk").firsts();
    return derived(calls -> {
      BiFunction<String, String, Node> atFirstRow =
          (key, sql) ->
              Guarded.of(
                  new Reference(
                      firsts,
                      Long.MAX_VALUE,
                      Aggregates.requireUnchanging(expression(sql, calls(List.of()), key), "walk")),
                  calls.live());
      return Walks.of(
          new RowParameters(calls, walk.type(), walk.parameters(), atFirstRow),
          walk.step(),
          firsts,
          bits.fork("walk"));
    });
  }

  @Override
  public Node position() {
    return Mask.of(scope.from(scope.tableScope(), scope.ancestry().positions()), nulls());
  }

  @Override
  public Node clock(Values.Clock clock) {
    if (!scope.isTable() || column.nullRate() > 0 || column.nullRateSql() != null) {
      throw new BadRequestException(
          "a clock is a whole column of a table, and has no nulls; hide it, and make this one from it with expr");
    }
    return scope.eventTimes().clock(column);
  }

  @Override
  public Node collection(Values.Nested nested, ListVector.Form form) {
    Scope elements = scope.elements(column);
    List<Node> parts = new ArrayList<>(List.of(use(elements.column(nested.element())).node()));
    if (nested instanceof Values.MapOf map) {
      parts.add(use(KeyBinder.mapKeys(elements, map)).node());
    }
    List<Node> nulls = nulls();
    return Mask.of(
        new Elements(
            form,
            nested.size(),
            bits.fork("sizes"),
            Mask.of(RowNumber.NODE, live(nulls)),
            parts,
            elements.repeatedNodes()),
        nulls);
  }

  @Override
  public Node struct(Values.Struct struct) {
    Map<String, Node> fields = new LinkedHashMap<>();
    scope
        .struct(column, struct.fields())
        .writtenColumns()
        .forEach((name, field) -> fields.put(name, use(field).node()));
    return Mask.of(new Fields(fields), nulls());
  }

  /** Notes that the column is made from another. */
  BoundColumn use(BoundColumn source) {
    use(source, false);
    return source;
  }

  private void use(BoundColumn source, boolean atOtherRows) {
    sources.add(source.requireText());
    // Only other rows take the stack deeper when the column is compiled.
    depth = Math.max(depth, source.depth() + (atOtherRows ? 1 : 0));
  }

  /** What the column's expression under that key can see. */
  RowContext view(String key) {
    return new RowView(scope, bits.fork(key), this::use);
  }

  Node expression(String sql, Calls calls, String key) {
    return Expressions.bind(sql, calls, view(key));
  }

  Node scalar(String path) {
    return Expressions.requireScalar(view("").column(path, true), path);
  }

  /**
   * The masks of the column's own nulls, of which there are none where {@code exempt} is present.
   */
  List<Node> nulls(double rate, List<Node> exempt) {
    String sql = column.nullRateSql();
    if (sql == null) {
      return Mask.drawn(rate, bits.fork("nulls"), exempt);
    }
    if (!exempt.isEmpty()) {
      throw new BadRequestException(
          "nulls: cover needs a share of nulls that is the same for every row");
    }
    Calls calls = calls(scope.live());
    return List.of(
        Checks.under(
            "nulls",
            () -> Cases.nullsAt(calls, expression(sql, calls, "null rate"), bits.fork("nulls"))));
  }

  private Node chosen(Values.Chosen values) {
    KeySpace space = new KeySpaces(scope, column, mapSizes != null).of(values);
    Optional.ofNullable(space.parent())
        .ifPresent(parent -> {
          use(parent.column(), true);
          ChangeRules.checkReferenced(parent.column());
        });
    space = space.withValues(finish().text(space.values()));
    KeyBinder picker = new KeyBinder(this, values.distribution(), space);
    keys = picker.bind();
    Node picked = picker.valuesAt(keys);
    return Mask.of(space.values().readsBatch() ? scope.copied(picked) : picked, keys.masks());
  }

  private Finish finish() {
    return new Finish(scope, column, mapSizes != null, calls(List.of()));
  }

  /** A row that is null by its own draw cannot fail. */
  private Node derived(Function<Calls, Node> values) {
    List<Node> nulls = nulls();
    return Mask.of(values.apply(calls(live(nulls))), nulls);
  }

  private Calls calls(List<Node> live) {
    return new Calls(scope.pathOf(column), scope.isInCollection(), scope.binder.calls, live);
  }

  /** The masks of the rows that are not null, and take the case that the column is in. */
  private List<Node> live(List<Node> nulls) {
    return Stream.concat(nulls.stream(), scope.live().stream()).toList();
  }

  private List<Node> nulls() {
    return nulls(column.nullRate(), List.of());
  }
}
