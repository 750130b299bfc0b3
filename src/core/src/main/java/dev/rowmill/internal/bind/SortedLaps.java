package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Reference;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/**
 * A sorted range that inserted rows carry past its max. Each further lap has as many rows as the
 * base, and lies one width of the range on.
 */
final class SortedLaps {
  private final KeySpace space;
  private final Distribution.Drawn drawn;
  private final RandomBits bits;
  private final Domain.Range range;
  private final NumberVector shape;
  private final long rows;
  private final long lastRow;
  private final int lastBatch;

  /** From the start of one lap to that of the next. */
  private final BigDecimal width;

  SortedLaps(Scope scope, KeySpace space, Distribution how, RandomBits bits) {
    if (!(space.domain() instanceof Domain.Range even)
        || !(space.values().shape() instanceof NumberVector numbers)
        || even.type().kind() == Kind.BOOLEAN) {
      throw new BadRequestException(
          "inserted rows go on past the max of a sorted column, which needs a min and max of at most 18 digits, and no step of months; for months, sort days and use date_trunc");
    }
    this.space = space;
    this.bits = bits;
    drawn = how.draws().orElseThrow();
    range = even;
    shape = numbers;
    rows = scope.table.rows();
    lastRow = scope.history().history.rows() - 1;
    lastBatch = scope.binder.spec.view().last();
    width =
        range
            .step()
            .multiply(
                new BigDecimal(
                    range.steps().add(range.steps().divide(gaps()).max(BigInteger.ONE))));
  }

  /** The keys of all rows, from those of the base's. */
  Node keys(Node ofBase) {
    return new Call(
        RowNumber.NODE.shape(),
        Traits.SORTED,
        List.of(ofBase),
        (frame, out) -> {
          long[] numbers = frame.numbers().unscaled();
          long[] first = frame.longs(ofBase);
          long[] keys = ((NumberVector) out).unscaled();
          long[] places = new long[keys.length];
          long[] inLap = new long[keys.length];
          return count -> {
            System.arraycopy(first, 0, keys, 0, count);
            for (int i = 0; i < count; i++) {
              if (numbers[i] >= rows) {
                long lap = numbers[i] / rows;
                int run = 0;
                for (; i + run < count && numbers[i + run] / rows == lap; run++) {
                  places[run] = numbers[i + run] - lap * rows;
                }
                Samplers.shared(frame, List.of(this, shiftOf(lap)), unused -> samplerOf(lap))
                    .sample(bits, places, inLap, run);
                for (int next = 0; next < run; next++) {
                  keys[i + next] = lap * space.size() + inLap[next];
                }
                i += run - 1;
              }
            }
          };
        });
  }

  /** The keys up to the last row's, with their values. */
  KeySpace space() {
    long size = space.size();
    long laps = lastRow / rows;
    long[] lastKey = new long[1];
    samplerOf(laps).sample(bits, new long[] {lastRow % rows}, lastKey, 1);
    BigInteger keysInLap = BigInteger.valueOf(lastKey[0] + 1);
    BigInteger keys = BigInteger.valueOf(laps).multiply(BigInteger.valueOf(size)).add(keysInLap);
    BigDecimal greatest =
        range
            .min()
            .add(width.multiply(BigDecimal.valueOf(laps)))
            .add(
                range
                    .step()
                    .multiply(
                        new BigDecimal(
                            range.steps().multiply(keysInLap).divide(gaps()).min(range.steps()))));
    BigInteger unscaled = greatest.movePointRight(shape.scale()).toBigInteger();
    Kind kind = range.type().kind();
    if (keys.bitLength() >= Long.SIZE
        || unscaled.bitLength()
            > (kind == Kind.FLOAT ? 24 : kind == Kind.DOUBLE ? 53 : Long.SIZE - 1)
        || greatest.compareTo(range.type().greatest()) > 0) {
      throw leavesType();
    }
    Node inLap =
        new Reference(
            Call.keys(
                Traits.NONE,
                List.of(RowNumber.NODE),
                (in, out, count) -> {
                  for (int i = 0; i < count; i++) {
                    out[i] = in[0][i] < size ? in[0][i] : in[0][i] % size;
                  }
                }),
            size,
            space.values());
    long shift = width.movePointRight(shape.scale()).longValue();
    Node values =
        new Call(
            new NumberVector(shape.type(), shape.scale(), shape.min(), unscaled.longValue(), 0),
            space.values().traits(),
            List.of(inLap),
            (frame, out) -> {
              long[] all = frame.numbers().unscaled();
              long[] first = frame.longs(inLap);
              return count -> {
                for (int i = 0; i < count; i++) {
                  ((NumberVector) out).unscaled()[i] =
                      all[i] < size ? first[i] : first[i] + all[i] / size * shift;
                }
              };
            });
    return space.withValues(values).withSize(keys.longValue());
  }

  /** A calendar weighs each lap's own days and hours. Any other distribution repeats its shape. */
  private BigDecimal shiftOf(long lap) {
    return drawn instanceof Distribution.Calendar
        ? width.multiply(BigDecimal.valueOf(lap))
        : BigDecimal.ZERO;
  }

  private KeySampler samplerOf(long lap) {
    BigDecimal shift = shiftOf(lap);
    if (range.max().add(shift).compareTo(range.type().greatest()) > 0) {
      throw leavesType();
    }
    return KeySampler.sorted(
        drawn,
        space.size(),
        new Domain.Range(
            range.type(),
            range.min().add(shift),
            range.max().add(shift),
            range.step(),
            range.cardinality()),
        rows);
  }

  private BigInteger gaps() {
    return BigInteger.valueOf(Math.max(1, space.size() - 1));
  }

  private BadRequestException leavesType() {
    return new BadRequestException(
        "inserted rows go on past the max of a sorted column, and by batch "
            + lastBatch
            + " would leave the type "
            + range.type()
            + (range.type().kind().isReal()
                ? " too few digits; give a coarser step"
                : "; lower the max")
            + ", or take a wider type");
  }
}
