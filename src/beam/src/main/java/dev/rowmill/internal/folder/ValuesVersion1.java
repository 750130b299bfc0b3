package dev.rowmill.internal.folder;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.BoundTable;
import dev.rowmill.internal.bind.Combination;
import dev.rowmill.internal.bind.KeySpace;
import dev.rowmill.internal.bind.Keys;
import dev.rowmill.internal.distribution.CurveGrids;
import dev.rowmill.internal.distribution.CurveShape;
import dev.rowmill.internal.distribution.EvenSpread;
import dev.rowmill.internal.distribution.Staircase;
import dev.rowmill.internal.domain.DefaultRanges;
import dev.rowmill.internal.domain.FakerRules;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the columns that the first version of the values got wrong. */
final class ValuesVersion1 {
  private static final Pattern COMPARES =
      Pattern.compile("(?i)[<>=]|\\b(in|between|case|coalesce|nullif|least|greatest)\\b");
  private final List<ValueChanges.Change> changes = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();

  private ValuesVersion1() {}

  /** The changes of the written columns, and of all that they are made from. */
  static List<ValueChanges.Change> changesOf(BoundTable table) {
    ValuesVersion1 search = new ValuesVersion1();
    table.columns().values().forEach(search::visit);
    return search.changes;
  }

  private void visit(BoundColumn column) {
    if (!seen.add(column.path())) {
      return;
    }
    column.sources().forEach(this::visit);
    Values values = column.definition().values();
    if (values instanceof Values.Expression expression) {
      boolean makesFloats =
          column.footprint().nodes().stream()
              .anyMatch(node ->
                  isFloat(node)
                      && node instanceof Call
                      && !node.inputs().isEmpty()
                      && !isFloat(node.inputs().get(0)));
      note(
          column,
          makesFloats && COMPARES.matcher(expression.sql()).find(),
          "a float was compared as a double",
          false);
    } else if (values instanceof Values.After after) {
      note(column, after.distribution().isShuffled(), "its shuffling had a pattern", false);
      note(
          column,
          mayHaveOtherOffsets(after, column.sources().get(0)),
          "its offsets lay on too coarse a grid",
          false);
    } else if (values instanceof Values.MapOf map) {
      KeySpace space = requireNonNull(column.sources().get(1).keys()).space();
      note(
          column,
          space.forDistinctInGroups(map.size().max()) < space.used(),
          "its keys were nearly all of one length",
          false);
    } else if (column.keys() != null) {
      visitKeys(column, column.keys());
    }
  }

  private void visitKeys(BoundColumn column, Keys keys) {
    Distribution how = keys.distribution();
    KeySpace space = keys.space();
    boolean isPermuted =
        (how instanceof Distribution.Unique && !Permutation.isWellMixed(space.used()))
            || (how.isShuffled() && !Permutation.isWellMixed(space.size()))
            || how instanceof Distribution.Covering;
    note(column, isPermuted, "unique, shuffle and cover had a pattern", true);
    note(
        column,
        space.used() < space.size() && !how.isShuffled(),
        "the unused parents had a pattern",
        true);
    note(column, keys.generations() > 1, "a reference to an ancestor was not the row's own", true);
    note(
        column,
        hadAPattern(keys.combination()),
        "the combinations of a unique list had a pattern",
        true);
    if (how instanceof Distribution.Sorted sorted && space.weights() == null) {
      note(
          column,
          Staircase.of(sorted.drawn(), Math.max(1, space.used()), space.range()).hasVastStep(),
          "its low bits were all 0",
          true);
    }
    if (column.definition().values() instanceof Values.Keyed keyed) {
      visitDomain(column, keyed, space);
    }
  }

  private void visitDomain(BoundColumn column, Values.Keyed keyed, KeySpace space) {
    Domain domain = keyed.domain();
    if (domain instanceof Domain.Range range) {
      note(column, !range.equals(space.domain()), "its range was thinned out", true);
      note(column, EvenSpread.of(range).hasJitter(), "its low bits were uneven", true);
      keyed
          .distribution()
          .curve()
          .map(CurveShape::new)
          .ifPresent(shape ->
              note(
                  column,
                  isCutOrCoarse(range, shape),
                  "its curve was cut by a default, or lay on too coarse a grid",
                  true));
    }
    note(
        column,
        keyed.distribution().neverRepeats() && space.forDistinct(1) < space.used(),
        "the lengths of unique strings came in turn",
        true);
    Domain.Faked faked = FakerRules.fakerOf(domain).orElse(null);
    if (faked != null) {
      note(
          column,
          domain instanceof Domain.Numbered && FakerRules.isAddress(faked),
          "unique e-mail addresses were not valid",
          true);
      note(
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

  private static boolean hadAPattern(Combination combination) {
    List<KeySpace> spaces = combination.spaces();
    return !spaces.isEmpty()
        && (combination.isPerAncestor()
            || spaces.stream().anyMatch(space -> space.forDistinctInGroups(1) < space.used())
            || !Permutation.isWellMixed(
                (long)
                    spaces.stream()
                        .mapToDouble(space -> (double) space.used())
                        .reduce(1, (a, b) -> a * b)));
  }

  private static boolean isFloat(Node node) {
    return node.shape() instanceof ScalarVector scalars && scalars.type().kind() == Kind.FLOAT;
  }

  private static boolean mayHaveOtherOffsets(Values.After after, BoundColumn base) {
    // Offsets had uneven low bits only up to such a bound as 2^63 - 1.
    if (Stream.of(after.min(), after.max())
        .anyMatch(bound -> bound.stripTrailingZeros().precision() >= 15)) {
      return true;
    }
    boolean hasExactBase =
        base.keys() != null && base.parent().isEmpty() && !base.node().type().kind().isReal();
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

  private void note(BoundColumn column, boolean applies, String reason, boolean isCertain) {
    if (applies) {
      changes.add(new ValueChanges.Change(column.path(), reason, isCertain));
    }
  }
}
