package dev.rowmill.internal.bind;

import dev.rowmill.internal.distribution.CurveGrids;
import dev.rowmill.internal.distribution.CurveShape;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a column chooses among.
 *
 * @param values the value of each key, as a function of it
 * @param parent that of a reference
 * @param domain that of a column which has one, fitted to its distribution and its table
 * @param weights the table of a distribution that is weighted by a file
 * @param size the cardinality, or the parent's rows
 * @param used how many of those can be chosen
 */
public record KeySpace(
    Node values,
    @Nullable Parent parent,
    @Nullable Domain domain,
    @Nullable MappingTable weights,
    long size,
    long used) {
  /** The column that a reference names. */
  public record Parent(Values.Reference reference, Table table, BoundColumn column) {}

  /** With fewer strings to choose from, rows that may repeat them would do so all the time. */
  private static final long FEWEST_STRINGS = 4096;

  static KeySpace of(Parent parent) {
    long rows = parent.table().rows();
    double share = parent.reference().unused();
    long unused =
        BigDecimal.valueOf(rows)
            .multiply(BigDecimal.valueOf(share))
            .setScale(0, RoundingMode.HALF_UP)
            .longValue();
    // A small scale must not round the last used parent away.
    long used = Math.max(share < 1 ? Math.min(1, rows) : 0, rows - unused);
    return new KeySpace(parent.column().node(), parent, null, null, rows, used);
  }

  KeySpace withValues(Node others) {
    return new KeySpace(others, parent, domain, weights, size, used);
  }

  /** This space with more keys, which inserted rows bring. */
  KeySpace withSize(long more) {
    return new KeySpace(values, parent, domain, weights, more, used + more - size);
  }

  /** Whether different keys are known to give different values. */
  public boolean hasNoRepeats() {
    return values.traits().isDistinct();
  }

  void requireNoRepeats(String who) {
    if (!hasNoRepeats()) {
      throw new BadRequestException(
          who
              + " needs values without repeats, but "
              + (parent != null
                  ? parent.column().path()
                      + (parent.table().duplicates() > 0
                          ? " has duplicates"
                          : " is not unique or a sequence")
                  : "one of them stands twice"));
    }
  }

  /** The share of the rows, nulls aside, that match no parent. */
  double orphans() {
    return parent == null ? 0 : parent.reference().orphans();
  }

  /** The domain, if its values rise with its keys. */
  public Domain.@Nullable Ordered range() {
    return domain instanceof Domain.Ordered ordered ? ordered : null;
  }

  /**
   * How many of the first keys to use where that many must differ. Nearly all strings of a domain
   * that nobody sized have the greatest length, but its first keys are dealt to all lengths alike.
   */
  public long forDistinct(long needed) {
    if (!(domain instanceof Domain.Strings strings)
        || size != Math.min(Domain.WIDE, Domain.Strings.room(strings.type(), strings.length()))) {
      return used;
    }
    Bounds lengths = strings.length();
    long shortest = Domain.Strings.room(strings.type(), new Bounds(lengths.min(), lengths.min()));
    return shortest >= size / lengths.count()
        ? size
        : Math.min(size, Math.max(needed, shortest * lengths.count()));
  }

  /** The keys to use where they must differ only within a map or a combination. */
  public long forDistinctInGroups(long needed) {
    return forDistinct(Math.max(FEWEST_STRINGS, needed));
  }

  /** As a message counts them. */
  String inWords() {
    return String.format(Locale.ROOT, parent == null ? "%,d values" : "%,d parent rows", used);
  }

  /** The domain that a table of that many rows needs for this distribution. */
  static Domain fit(Domain domain, Distribution distribution, long rows) {
    if (!(domain instanceof Domain.Range range)) {
      return domain;
    }
    if (distribution instanceof Distribution.OpenSequence && rows > range.cardinality()) {
      return firstPoints(range, rows, CurveGrids.reachOfStep(range.type(), range.step()));
    }
    if (!range.isThinned()) {
      return range;
    }
    if (distribution.isSequence()) {
      return firstPoints(range, Math.max(Domain.WIDE / 2, rows), range.max());
    }
    return distribution
        .curve()
        .map(curve -> CurveGrids.refineThinned(range, new CurveShape(curve)))
        .orElse(range);
  }

  /** A point for each row and one for its orphan, as far as the limit allows. */
  private static Domain.Range firstPoints(Domain.Range range, long rows, BigDecimal limit) {
    long points = rows + Math.min(rows, Long.MAX_VALUE - rows);
    BigDecimal last = range.min().add(range.step().multiply(BigDecimal.valueOf(points - 1)));
    return Domain.Range.of(
        range.type(), range.min(), last.min(limit).max(range.min()), range.step());
  }
}
