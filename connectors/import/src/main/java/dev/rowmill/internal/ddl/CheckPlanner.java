package dev.rowmill.internal.ddl;

import dev.rowmill.spec.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.RegExpMatchOperator;
import net.sf.jsqlparser.statement.create.table.PartitionBound;

/**
 * Makes a table's columns meet its checks and the bounds of its partitions, and names those that it
 * cannot.
 */
record CheckPlanner(Schema schema, PlannedTable table) {
  /** {@code subject} is the column that VALUE stands for, in a domain's check. */
  void apply(String check, Optional<PlannedColumn> subject) {
    String text = "CHECK " + SqlSource.of(check);
    CheckReader reader =
        new CheckReader(name -> subject.or(() -> table.column(schema.columnOf(name))));
    List<Expression> parts = SqlParser.condition(check).map(CheckReader::partsOf).orElse(List.of());
    boolean isMet = !parts.isEmpty();
    for (Expression part : parts) {
      Optional<List<CheckReader.Rule>> rules = reader.read(part);
      isMet &= rules.isPresent() || takeRegex(part, subject, text);
      for (CheckReader.Rule rule : rules.orElse(List.of())) {
        isMet &= apply(rule, text);
      }
      if (rules.isPresent() && part instanceof OrExpression) {
        table.draft.remark("Every row meets one branch of " + text);
      }
    }
    if (!isMet) {
      table.draft.problem(
          "not honoured" + subject.map(column -> " in " + column.name).orElse("") + ": " + text);
    }
  }

  /** The rows go into the first run of partitions that has no gap. */
  void applyPartitions() {
    String key = table.declared.partitionKey;
    List<PartitionBound> bounds = table.declared.partitions;
    if (key == null
        || bounds.stream().anyMatch(bound -> bound.getType() == PartitionBound.Type.DEFAULT)) {
      return;
    }
    PlannedColumn column =
        table.column(schema.columnOf(SqlSource.of(key).inside().get(0).text())).orElse(null);
    Optional<Allowed> narrow =
        column == null || bounds.isEmpty()
            ? Optional.empty()
            : column.narrowed(allowed -> narrowTo(bounds, allowed));
    if (column == null || narrow.isEmpty()) {
      table.draft.problem("its rows may find no partition for " + key);
      return;
    }
    column.allowed = narrow.get();
    column.isRequired = true;
  }

  /**
   * A comparison bounds the later column by the earlier, or the other way round if only that is
   * free. Else a table that nothing references can leave the wrong rows out.
   */
  void applyComparisons() {
    List<CheckReader.Order> orders = new ArrayList<>();
    table.comparisons.forEach((rule, text) -> {
      if (rule instanceof CheckReader.Order order && bound(order)) {
        orders.add(order);
        return;
      }
      List<PlannedColumn> both = rule.columns();
      if (rule instanceof CheckReader.Differ && isTree(both.get(0), both.get(1))) {
        return;
      }
      if (table.isReferenced) {
        table.draft.problem("not honoured: " + text);
      } else {

        table.where.add(
            "coalesce("
                + ValueGuesses.inSql(both.get(0))
                + " "
                + rule.operator()
                + " "
                + ValueGuesses.inSql(both.get(1))
                + ", true)");
        table.draft.remark("Its where leaves out the rows that would break " + text);
      }
    });
    // Each round carries the bounds one column further along a chain.
    for (int round = 0; round < orders.size(); round++) {
      orders.forEach(CheckPlanner::leaveRoom);
    }
  }

  /** In a tree no row is its own parent. */
  private static boolean isTree(PlannedColumn one, PlannedColumn other) {
    return (ValueGuesses.isTree(one) && one.lineage().contains(other))
        || (ValueGuesses.isTree(other) && other.lineage().contains(one));
  }

  private boolean apply(CheckReader.Rule rule, String text) {
    if (rule instanceof CheckReader.Narrow narrow) {
      Optional<Allowed> allowed = narrow.column().narrowed(narrow.narrowing());
      allowed.ifPresent(narrowed -> narrow.column().allowed = narrowed);
      return allowed.isPresent();
    }
    if (rule instanceof CheckReader.Nullness nulls) {
      PlannedColumn column = nulls.column();
      column.isAlwaysNull |= nulls.isNull() && !column.isRequired;
      column.isRequired |= !nulls.isNull() && !column.isAlwaysNull;
      return column.isAlwaysNull == nulls.isNull();
    }
    table.comparisons.put((CheckReader.Comparison) rule, text);
    return true;
  }

  /** The database's regular expressions are not quite Java's, so this is named too. */
  private boolean takeRegex(Expression part, Optional<PlannedColumn> subject, String text) {
    if (!(part instanceof RegExpMatchOperator match)
        || match.getStringExpression().startsWith("!")) {
      return false;
    }
    Optional<PlannedColumn> column =
        SqlValues.column(match.getLeftExpression())
            .flatMap(name -> subject.or(() -> table.column(schema.columnOf(name))))
            .filter(found -> found.allowed.type.kind() == Kind.STRING);
    Optional<String> regex =
        SqlValues.literal(match.getRightExpression()).filter(pattern -> !pattern.contains("[:"));
    if (column.isEmpty() || regex.isEmpty()) {
      return false;
    }
    column.get().allowed.regex = regex.get().replaceAll("^\\^|(?<!\\\\)\\$$", "");
    table.draft.problem(
        column.get().name + " takes the regular expression of " + text + " as one of Java");
    return true;
  }

  private static void narrowTo(List<PartitionBound> bounds, Allowed allowed) {
    if (bounds.get(0).getType() == PartitionBound.Type.LIST) {
      allowed.keepOnly(
          bounds.stream()
              .flatMap(bound -> bound.getInExpressions().stream())
              .flatMap(value -> SqlValues.literal(value).stream())
              .toList());
      return;
    }
    if (!allowed.isRange()) {
      allowed.keepOnly(
          bounds.stream()
              .flatMap(bound -> SqlValues.literal(bound.getFromExpressions().get(0)).stream())
              .toList());
      return;
    }
    // MINVALUE and MAXVALUE are no constants, and mean the type's ends.
    BiFunction<List<Expression>, BigDecimal, BigDecimal> end =
        (values, open) ->
            SqlValues.literal(values.get(0))
                .flatMap(text -> CheckReader.numberOf(allowed.type, text))
                .orElse(open);
    TreeMap<BigDecimal, BigDecimal> ranges = new TreeMap<>();
    bounds.forEach(bound ->
        ranges.put(
            end.apply(bound.getFromExpressions(), allowed.type.least()),
            end.apply(bound.getToExpressions(), allowed.type.greatest())));
    BigDecimal to = ranges.firstKey();
    for (Map.Entry<BigDecimal, BigDecimal> range : ranges.entrySet()) {
      to = range.getKey().compareTo(to) == 0 ? range.getValue() : to;
    }
    allowed.atLeast(ranges.firstKey(), false);
    allowed.atMost(to, to.compareTo(allowed.type.greatest()) < 0);
  }

  private static boolean bound(CheckReader.Order order) {
    PlannedColumn low = order.low();
    PlannedColumn high = order.high();
    Kind one = low.allowed.type.kind();
    Kind other = high.allowed.type.kind();
    if (low.isAlwaysNull || high.isAlwaysNull) {
      return true;
    }
    if (!low.allowed.isRange()
        || (one != other && !(one.isNumber() && other.isNumber() && !one.isReal()))
        || low.source != null
        || high.source != null) {
      return false;
    }
    boolean isHighBound = high.isFree() && high.allowed.values == null && high.above.isEmpty();
    if (!isHighBound && !(low.isFree() && low.allowed.values == null && low.below.isEmpty())) {
      return false;
    }
    // A null bound would give a null.
    (isHighBound ? low : high).isRequired = true;
    (isHighBound ? high.below : low.above)
        .add(new PlannedColumn.Bound(isHighBound ? low : high, order.isStrict()));
    return true;
  }

  /** The column that bounds another stays where that one still has a value. */
  private static void leaveRoom(CheckReader.Order order) {
    Allowed low = order.low().allowed;
    Allowed high = order.high().allowed;
    BigDecimal gap = order.isStrict() ? high.unit().max(low.unit()) : BigDecimal.ZERO;
    if (high.hasMax
        || high.max.compareTo(high.type.greatest()) < 0
        || high.type.kind() == Kind.DECIMAL) {
      low.atMost(high.max.subtract(gap), false);
    }
    if (low.hasMin) {
      high.atLeast(low.min.add(gap), false);
    }
  }
}
