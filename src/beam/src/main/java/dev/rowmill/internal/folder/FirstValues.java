package dev.rowmill.internal.folder;

import dev.rowmill.internal.distribution.CurveGrids;
import dev.rowmill.internal.distribution.CurveShape;
import dev.rowmill.internal.distribution.Staircase;
import dev.rowmill.internal.domain.DefaultRanges;
import dev.rowmill.internal.domain.EvenSpread;
import dev.rowmill.internal.domain.FakerRules;
import dev.rowmill.internal.expr.ExpressionParser;
import dev.rowmill.internal.generate.Guarantees;
import dev.rowmill.internal.generate.KeySpace;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the columns that the first version of the values got wrong. */
final class FirstValues {
  private static final Pattern COMPARES =
      Pattern.compile("(?i)[<>=]|\\b(in|between|case|coalesce|nullif|least|greatest)\\b");
  private static final Pattern CASTS_TO_FLOAT =
      Pattern.compile("(?i)(\\bas\\s+|::\\s*)(float|real)\\b");

  private final Spec spec;
  private final List<ValueChanges.Change> changes = new ArrayList<>();

  /** Each column that was looked at, by table, and whether its values can be floats. */
  private final Map<String, IdentityHashMap<Column, Boolean>> seen = new HashMap<>();

  FirstValues(Spec spec) {
    this.spec = spec;
  }

  /** Those of the written columns, and of all that they are made from. */
  List<ValueChanges.Change> changesOf(Table table) {
    table.columns().stream()
        .filter(column -> !column.hidden())
        .flatMap(Column::withNested)
        .forEach(column -> visit(table, column));
    return changes;
  }

  /** Returns whether the column's values can be floats. */
  private boolean visit(Table table, Column column) {
    IdentityHashMap<Column, Boolean> known =
        seen.computeIfAbsent(table.name(), unused -> new IdentityHashMap<>());
    Boolean earlier = known.putIfAbsent(column, false);
    if (earlier != null) {
      return earlier;
    }
    Values values = column.values();
    boolean isFloat =
        values instanceof Values.Keyed keyed && keyed.domain().type().kind() == Kind.FLOAT;
    if (values instanceof Values.Reference reference) {
      Table parent = spec.table(reference.table());
      isFloat =
          parent
              .column(reference.column())
              .withNested()
              .map(each -> visit(parent, each))
              .toList()
              .contains(true);
    }
    for (String name : namesIn(values)) {
      // Which of several nested columns a name means does not matter here.
      for (Column other :
          table.columns().stream()
              .flatMap(Column::withNested)
              .filter(each -> each.name().equalsIgnoreCase(name))
              .toList()) {
        isFloat |= visit(table, other) && keepsTheType(values, name);
      }
    }
    if (values instanceof Values.Expression expression) {
      isFloat |= CASTS_TO_FLOAT.matcher(expression.sql()).find();
      note(
          table,
          column,
          isFloat && COMPARES.matcher(expression.sql()).find(),
          "a float was compared as a double",
          false);
    } else if (values instanceof Values.After after) {
      note(table, column, after.distribution().isShuffled(), "its shuffling had a pattern", false);
      note(
          table,
          column,
          mayHaveOtherOffsets(table, after),
          "its offsets lay on too coarse a grid",
          false);
    } else if (values instanceof Values.MapOf map
        && map.key().values() instanceof Values.Keyed keys) {
      KeySpace space = KeySpace.of(spec, table, keys);
      note(
          table,
          column,
          space.forDistinctInGroups(map.size().max()) < space.used(),
          "its keys were nearly all of one length",
          false);
    } else if (values instanceof Values.Chosen chosen) {
      visitKeys(table, column, chosen);
    }
    known.put(column, isFloat);
    return isFloat;
  }

  private void visitKeys(Table table, Column column, Values.Chosen values) {
    Distribution how = values.distribution();
    KeySpace space = KeySpace.of(spec, table, values);
    boolean isPermuted =
        (how instanceof Distribution.Unique && !Permutation.isWellMixed(space.used()))
            || (how.isShuffled() && !Permutation.isWellMixed(space.size()))
            || how instanceof Distribution.Covering;
    note(table, column, isPermuted, "unique, shuffle and cover had a pattern", true);
    note(
        table,
        column,
        space.used() < space.size() && !how.isShuffled(),
        "the unused parents had a pattern",
        true);
    int generations = Guarantees.ownLineage(spec, table, values).size();
    note(table, column, generations > 1, "a reference to an ancestor was not the row's own", true);
    if (generations == 0 && how.isUniform() && table.unique().contains(column.name())) {
      List<Column> members = table.unique().stream().map(table::column).toList();
      // Which members are the row's own ancestors decides what the others draw.
      members.forEach(member -> visit(table, member));
      note(
          table,
          column,
          hadAPattern(table, members),
          "the combinations of a unique list had a pattern",
          true);
    }
    if (how instanceof Distribution.Sorted sorted
        && !(sorted.drawn() instanceof Distribution.WeightedByFile)) {
      note(
          table,
          column,
          Staircase.of(sorted.drawn(), Math.max(1, space.used()), space.range()).hasVastStep(),
          "its low bits were all 0",
          true);
    }
    if (values instanceof Values.Keyed keyed) {
      visitDomain(table, column, keyed, space);
    }
  }

  private void visitDomain(Table table, Column column, Values.Keyed keyed, KeySpace space) {
    Domain domain = keyed.domain();
    if (domain instanceof Domain.Range range) {
      note(table, column, !range.equals(space.domain()), "its range was thinned out", true);
      note(table, column, EvenSpread.of(range).hasJitter(), "its low bits were uneven", true);
      keyed
          .distribution()
          .curve()
          .map(CurveShape::new)
          .ifPresent(
              shape ->
                  note(
                      table,
                      column,
                      isCutOrCoarse(range, shape),
                      "its curve was cut by a default, or lay on too coarse a grid",
                      true));
    }
    note(
        table,
        column,
        keyed.distribution().neverRepeats() && space.forDistinct(1) < space.used(),
        "the lengths of unique strings came in turn",
        true);
    Domain.Faked faked = FakerRules.fakerOf(domain).orElse(null);
    if (faked != null) {
      note(
          table,
          column,
          domain instanceof Domain.Numbered && FakerRules.isAddress(faked),
          "unique e-mail addresses were not valid",
          true);
      note(
          table,
          column,
          !faked.locale().matches("en([-_]US)?") && FakerRules.syntax(faked).isPresent(),
          "addresses were not valid in every locale",
          false);
    }
  }

  /**
   * A plan does not say which bounds and steps were defaults, so this goes by their values. A range
   * that it overlooks is in the plan as it was, and so gives the values that it gave.
   */
  private static boolean isCutOrCoarse(Domain.Range range, CurveShape shape) {
    ScalarType type = range.type();
    if (type.kind().isReal()
        && range.equals(CurveGrids.finestRange(type, range.min(), range.max()))
        && !CurveGrids.reals(type, CurveGrids.boundsOf(range), shape).equals(range)) {
      return true;
    }
    BigDecimal first = DefaultRanges.min(type);
    CurveShape.Span needed = shape.noticeable(new CurveShape.Span(type.least(), type.greatest()));
    // Many state a min of 0, but not where half the curve lies below it.
    boolean isHalved = needed.from().add(needed.to()).compareTo(first.add(first)) <= 0;
    return range.min().compareTo(first) == 0
        && range.max().compareTo(DefaultRanges.max(type, first, Optional.empty(), false)) == 0
        && (isHalved || needed.to().compareTo(range.max()) > 0);
  }

  private boolean hadAPattern(Table table, List<Column> members) {
    if (members.stream()
        .anyMatch(
            member ->
                member.values() instanceof Values.Position
                    || Guarantees.isDistinctAlone(spec, table, member))) {
      return false;
    }
    double combinations = 1;
    for (Column member : members) {
      KeySpace space = KeySpace.of(spec, table, (Values.Chosen) member.values());
      if (Guarantees.isOwnAncestor(spec, table, member.values())
          || space.forDistinctInGroups(1) < space.used()) {
        return true;
      }
      combinations *= (double) space.used();
    }
    return !Permutation.isWellMixed((long) combinations);
  }

  private static boolean mayHaveOtherOffsets(Table table, Values.After after) {
    // Offsets had uneven low bits only up to such a bound as 2^63 - 1.
    if (Stream.of(after.min(), after.max())
        .anyMatch(bound -> bound.stripTrailingZeros().precision() >= 15)) {
      return true;
    }
    boolean hasExactBase =
        table.columns().stream()
            .flatMap(Column::withNested)
            .filter(base -> base.name().equals(after.column()))
            .allMatch(
                base ->
                    base.values() instanceof Values.Keyed keyed
                        && !keyed.domain().type().kind().isReal());
    CurveShape.Span bounds = new CurveShape.Span(after.min(), after.max());
    // Thinned out, offsets lay over 2^-62 of their span apart; and else at most one unit.
    BigDecimal spacing =
        after
            .max()
            .subtract(after.min())
            .movePointLeft(10)
            .max(hasExactBase && !after.isDuration() ? BigDecimal.ZERO : BigDecimal.ONE);
    return after
        .distribution()
        .curve()
        .filter(curve -> CurveGrids.isCoarse(new CurveShape(curve), bounds, spacing))
        .isPresent();
  }

  /** Arithmetic on a float gives a double, as it always has. A comment can hide anything. */
  private static boolean keepsTheType(Values values, String name) {
    return values instanceof Values.Expression expression
        ? Pattern.compile(
                "(?iu)--|/\\*|\"\"|(?<![*/%] ?)"
                    + Pattern.quote(name)
                    + "(?! ?([-+*/%]|(::| as ) ?double))")
            .matcher(expression.sql())
            .find()
        : values instanceof Values.After;
  }

  private static List<String> namesIn(Values values) {
    if (values instanceof Values.Chosen chosen) {
      return chosen.distribution() instanceof Distribution.Follows follows
          ? List.of(follows.column())
          : List.of();
    }
    return values instanceof Values.Template template
        ? template.columns()
        : values instanceof Values.Expression expression
            ? new ExpressionParser(expression.sql()).columns()
            : values instanceof Values.After after ? List.of(after.column()) : List.of();
  }

  private void note(Table table, Column column, boolean applies, String reason, boolean isCertain) {
    if (applies) {
      changes.add(new ValueChanges.Change(table.name() + "." + column.name(), reason, isCertain));
    }
  }
}
