package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Fold;
import dev.rowmill.internal.graph.Guarded;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Reference;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;

/**
 * Sums, counts, means and ends over stretches of rows. They skip nulls, and all but a count are
 * null where there is nothing else.
 */
public final class Aggregates {
  static final List<String> NAMES = List.of("sum", "count", "min", "max", "avg");

  /**
   * A fold along a parent's rows starts at its first, so a row read by itself costs this many at
   * most.
   */
  public static final int MAX_SIBLINGS = 1_000_000;

  /** The upper half of 10^38. */
  private static final long WIDE_LIMIT =
      BigInteger.TEN.pow(ScalarType.MAX_PRECISION).shiftRight(Long.SIZE).longValue();

  private Aggregates() {}

  static Node of(Calls calls, String name, Fold.Stretches rows, Node term) {
    return switch (name) {
      case "count" -> count(calls, rows, term);
      case "sum" -> sum(calls, name, rows, term);
      case "avg" ->
          Arithmetic.DIVIDE.apply(calls, sum(calls, name, rows, term), count(calls, rows, term));
      default ->
          calls.fold(
              name,
              orNull(term.scalars().withCapacity(0), rows, term),
              rows,
              term,
              false,
              (frame, terms, out) -> new Extreme(terms, out, name.equals("max") ? 1 : -1));
    };
  }

  /** Refuses siblings that are too many to go through. */
  public static Fold.Stretches withinLimit(Fold.Stretches siblings, String who) {
    if (siblings.most() > MAX_SIBLINGS) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "%s starts at a parent's first row, and takes up to %,d rows for a parent, but there can be %,d; give the table rows: {per: ...} with a lower max",
              who,
              MAX_SIBLINGS,
              siblings.most()));
    }
    return siblings;
  }

  /** Refuses a term of a series that changes can alter. */
  public static Node requireUnchanging(Node term, String who) {
    if (term.readsBatch()) {
      throw new BadRequestException(
          who
              + " reads values that changes alter, so one row's update would change the rows after it too; keep those values out of changes");
    }
    return term;
  }

  /** The term in the row before, and null in a parent's first. */
  static Node previous(Calls calls, Fold.Stretches siblings, Node term) {
    Node hasOne =
        calls.mask(
            "has previous",
            (frame, out) -> {
              long[] firsts = frame.longs(siblings.firsts());
              long[] rows = frame.numbers().unscaled();
              return count -> {
                for (int i = 0; i < count; i++) {
                  out[i] = (byte) ((firsts[i] - rows[i]) >> 63);
                }
              };
            },
            siblings.firsts());
    Node before =
        Call.keys(
            Traits.NONE,
            List.of(RowNumber.NODE),
            (in, out, count) -> {
              for (int i = 0; i < count; i++) {
                out[i] = in[0][i] - Long.signum(in[0][i]);
              }
            });
    Node values =
        Guarded.of(new Reference(before, Long.MAX_VALUE, term), calls.where(hasOne).live());
    return calls.masked(values, List.of(hasOne));
  }

  private static Node count(Calls calls, Fold.Stretches rows, Node term) {
    NumberVector shape = new NumberVector(ScalarType.LONG, 0, 0, rows.most(), 0);
    if (!term.isNullable()) {
      return calls.eachCell(
          "count",
          shape,
          (frame, out) -> {
            long[] firsts = frame.longs(rows.firsts());
            long[] ends = frame.longs(rows.ends());
            return i -> ((NumberVector) out).unscaled()[i] = ends[i] - firsts[i];
          },
          rows.firsts(),
          rows.ends());
    }
    return calls.fold(
        "count",
        shape,
        rows,
        term,
        false,
        (frame, terms, out) ->
            new Totals(terms, out) {
              @Override
              void add(boolean afresh, int from, int to, int cell) {
                ((NumberVector) out).unscaled()[cell] = count;
              }
            });
  }

  /**
   * A sum of integers is a long, and one of decimals has the digits that its most terms can need.
   */
  static Node sum(Calls calls, String name, Fold.Stretches rows, Node term) {
    ScalarType own = Numbers.require(term, Kind::isNumber, name, "numbers").type();
    if (own.kind().isReal()) {
      return calls.fold(
          "sum",
          orNull(Calls.any(ScalarType.DOUBLE), rows, term),
          rows,
          term,
          true,
          (frame, terms, out) -> new RealSum(terms, out));
    }
    ScalarType type =
        own.kind().isInteger() && !name.equals("avg")
            ? ScalarType.LONG
            : Numbers.decimal(
                Numbers.wholeDigits(own) + Long.toString(rows.most() - 1).length(), own.scale());
    List<BigInteger> bounds = Numbers.bounds(term, own.scale());
    BigInteger most = BigInteger.valueOf(rows.most());
    ScalarVector shape =
        Calls.numbers(
            type,
            own.scale(),
            bounds.get(0).min(BigInteger.ZERO).multiply(most),
            bounds.get(1).max(BigInteger.ZERO).multiply(most));
    return calls.fold(
        "sum " + type,
        orNull(shape, rows, term),
        rows,
        term,
        true,
        (frame, terms, out) -> new ExactSum(terms, out));
  }

  private static Vector orNull(ScalarVector shape, Fold.Stretches rows, Node term) {
    return rows.fewest() == 0 || term.isNullable() ? shape.withNulls(new byte[0]) : shape;
  }

  /** Counts the terms that are not null. A result that can be null is so while there is none. */
  private abstract static class Totals implements Fold.Folder {
    final ScalarVector terms;
    final ScalarVector out;
    long count;

    Totals(ScalarVector terms, ScalarVector out) {
      this.terms = terms;
      this.out = out;
    }

    abstract void add(boolean afresh, int from, int to, int cell);

    @Override
    public final void fold(boolean afresh, int from, int to, int cell) {
      count = (afresh ? 0 : count) + to - from;
      for (int i = from; terms.isNullable() && i < to; i++) {
        count -= 1 + terms.present()[i];
      }
      add(afresh, from, to, cell);
      if (out.isNullable()) {
        out.present()[cell] = (byte) (-count >> 63);
      }
    }
  }

  private static final class RealSum extends Totals {
    private double sum;

    RealSum(ScalarVector terms, ScalarVector out) {
      super(terms, out);
    }

    @Override
    void add(boolean afresh, int from, int to, int cell) {
      sum = afresh ? 0 : sum;
      for (int i = from; i < to; i++) {
        sum += terms.real(i) * -terms.present()[i];
      }
      ((RealVector) out).values()[cell] = Calls.finite(sum);
    }
  }

  /** In 128 bits, so that only a result can overflow. */
  private static final class ExactSum extends Totals {
    private long high;
    private long low;

    ExactSum(ScalarVector terms, ScalarVector out) {
      super(terms, out);
    }

    @Override
    void add(boolean afresh, int from, int to, int cell) {
      long upper = afresh ? 0 : high;
      long lower = afresh ? 0 : low;
      byte[] present = terms.present();
      for (int i = from; i < to; i++) {
        long term = terms.lowBits(i) & present[i];
        lower += term;
        upper =
            Math.addExact(upper, (terms.highBits(i) & present[i]) + Unsigned.carry(lower, term));
      }
      high = upper;
      low = lower;
      if (out instanceof WideVector wide) {
        wide.high()[cell] = Calls.fitting(upper, upper < WIDE_LIMIT && upper >= -WIDE_LIMIT);
        wide.low()[cell] = lower;
      } else {
        ((NumberVector) out).unscaled()[cell] = Calls.fitting(lower, upper == lower >> 63);
      }
    }
  }

  private static final class Extreme extends Totals {
    private final ScalarVector best;
    private final int sign;
    private boolean hasOne;

    Extreme(ScalarVector terms, ScalarVector out, int sign) {
      super(terms, out);
      this.sign = sign;
      best = terms.withCapacity(1);
    }

    @Override
    void add(boolean afresh, int from, int to, int cell) {
      hasOne &= !afresh;
      for (int i = from; i < to; i++) {
        if (terms.present()[i] != 0
            && (!hasOne || Comparisons.compare(terms, i, best, 0) * sign > 0)) {
          best.copy(0, terms, i);
          hasOne = true;
        }
      }
      out.copy(cell, best, 0);
    }
  }
}
