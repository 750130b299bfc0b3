package dev.rowmill.internal.generate;

import dev.rowmill.internal.distribution.CurveGrids;
import dev.rowmill.internal.distribution.CurveShape;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a column chooses among.
 *
 * @param parent the table of a reference
 * @param domain that of any other column, fitted to its distribution and its table
 * @param size the domain's cardinality, or the parent's rows
 * @param used how many of those can be chosen
 */
public record KeySpace(@Nullable Table parent, @Nullable Domain domain, long size, long used) {
  /** With fewer strings to choose from, rows that may repeat them would do so all the time. */
  private static final long FEWEST_STRINGS = 4096;

  public static KeySpace of(Spec spec, Table table, Values.Chosen values) {
    if (values instanceof Values.Keyed keyed) {
      Domain domain =
          keyed.domain() instanceof Domain.Range range
              ? fit(range, keyed.distribution(), table.rows())
              : keyed.domain();
      return new KeySpace(null, domain, domain.cardinality(), domain.cardinality());
    }
    Values.Reference reference = (Values.Reference) values;
    Table parent = spec.table(reference.table());
    long unused =
        BigDecimal.valueOf(parent.rows())
            .multiply(BigDecimal.valueOf(reference.unused()))
            .setScale(0, RoundingMode.HALF_UP)
            .longValue();
    // A small scale must not round the last used parent away.
    return new KeySpace(
        parent,
        null,
        parent.rows(),
        Math.max(reference.unused() < 1 ? Math.min(1, parent.rows()) : 0, parent.rows() - unused));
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

  /** As {@link #forDistinct}, for keys that must differ only within a map or a combination. */
  public long forDistinctInGroups(long needed) {
    return forDistinct(Math.max(FEWEST_STRINGS, needed));
  }

  /** As a message counts them. */
  String inWords() {
    return String.format(Locale.ROOT, parent == null ? "%,d values" : "%,d parent rows", used);
  }

  private static Domain fit(Domain.Range range, Distribution distribution, long rows) {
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
