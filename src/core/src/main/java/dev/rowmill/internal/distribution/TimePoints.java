package dev.rowmill.internal.distribution;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.time.Days;
import dev.rowmill.internal.time.Months;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import java.math.BigInteger;
import java.util.function.LongUnaryOperator;

/** The rising dates or times of a range, as vectors hold them. */
public record TimePoints(Kind kind, long count, LongUnaryOperator valueOfKey) {
  public static TimePoints of(Domain.Ordered range) {
    Kind kind = range.type().kind();
    long min = Literals.held(range.type(), range.min());
    if (range instanceof Domain.Monthly monthly) {
      EvenSpread spread = new EvenSpread(BigInteger.valueOf(monthly.steps()), range.cardinality());
      return new TimePoints(
          kind,
          range.cardinality(),
          key -> Months.add(kind, min, spread.point(key) * monthly.months()));
    }
    EvenSpread spread = EvenSpread.of((Domain.Range) range);
    long step = Literals.held(range.type(), range.step());
    return new TimePoints(kind, range.cardinality(), key -> min + spread.point(key) * step);
  }

  long microsAt(long key) {
    return valueOfKey.applyAsLong(key) * (kind == Kind.DATE ? Days.MICROS : 1);
  }

  /**
   * The first key whose time is not before this one, or else the count. The points lie almost
   * evenly.
   */
  long firstFrom(long micros) {
    double span = (double) (microsAt(count - 1) - microsAt(0));
    long key =
        span == 0
            ? 0
            : (long) Math.max(0, Math.min(1, (micros - microsAt(0)) / span) * (double) (count - 1));
    key = Math.min(key, count - 1);
    while (key > 0 && microsAt(key - 1) >= micros) {
      key--;
    }
    while (key < count && microsAt(key) < micros) {
      key++;
    }
    return key;
  }
}
