package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.change.History;
import dev.rowmill.internal.distribution.GrowingSampler;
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
 * How the keys of one column go on past the base: in the rows that are inserted, and to the parents
 * that are.
 */
record InsertedKeys(Scope scope, KeySpace space, Distribution how, RandomBits bits) {
  /**
   * For a sorted or clustered column, the row of the base whose key each row starts from. A range
   * is gone through again and again, and a reference stays at its last.
   */
  Node rowsOfBase() {
    long rows = scope.table.rows();
    boolean isRange = space.parent() == null;
    return !scope.history().hasInserts()
        ? RowNumber.NODE
        : Call.keys(
            Traits.NONE,
            List.of(RowNumber.NODE),
            (in, out, count) -> {
              for (int i = 0; i < count; i++) {
                out[i] = in[0][i] < rows ? in[0][i] : isRange ? in[0][i] % rows : rows - 1;
              }
            });
  }

  /** The keys of all rows, from those that the base's rules give them. */
  Node keys(Node ofBase) {
    KeySpace.Parent parent = space.parent();
    boolean hasInserts = scope.history().hasInserts();
    if (parent == null) {
      return isSorted() && hasInserts ? inLaps(ofBase) : ofBase;
    }
    RowHistory parents = scope.binder.scopeOf(parent.table().name()).history();
    if (!parents.hasInserts() || !(hasInserts || scope.isRedrawn())) {
      return ofBase;
    }
    if (isSorted()) {
      return overNewParents(ofBase, parents.history);
    }
    Distribution free = how instanceof Distribution.Covering cover ? cover.rest() : how;
    return free instanceof Distribution.Drawn drawn
            && GrowingSampler.takes(drawn)
            && space.used() == space.size()
        ? amongAllSoFar(ofBase, drawn, parents.history)
        : ofBase;
  }

  /**
   * The space that holds those keys. A sorted range goes on past its max, by its own width for each
   * lap.
   */
  KeySpace grownSpace() {
    if (space.parent() != null || !isSorted() || !scope.history().hasInserts()) {
      return space;
    }
    if (!(space.domain() instanceof Domain.Range range)
        || !(space.values().shape() instanceof NumberVector shape)
        || range.type().kind() == Kind.BOOLEAN) {
      throw new BadRequestException(
          "inserted rows go on past the max of a sorted column, which needs an even step and at most 18 digits; give it such a min, max and step");
    }
    long size = space.size();
    long lastRow = scope.history().history.rows() - 1;
    long laps = lastRow / scope.table.rows();
    long[] lastKey = new long[1];
    KeySampler.sorted(how.draws().orElseThrow(), size, range, scope.table.rows())
        .sample(bits, new long[] {lastRow % scope.table.rows()}, lastKey, 1);
    BigInteger gap =
        range.steps().divide(BigInteger.valueOf(Math.max(1, size - 1))).max(BigInteger.ONE);
    BigInteger step = range.step().movePointRight(shape.scale()).toBigIntegerExact();
    BigInteger width = range.steps().add(gap).multiply(step);
    BigInteger greatest =
        width
            .multiply(BigInteger.valueOf(laps))
            .add(BigInteger.valueOf(shape.min()))
            .add(
                range
                    .steps()
                    .multiply(BigInteger.valueOf(lastKey[0] + 1))
                    .divide(BigInteger.valueOf(Math.max(1, size - 1)))
                    .min(range.steps())
                    .multiply(step));
    BigInteger keys =
        BigInteger.valueOf(laps)
            .multiply(BigInteger.valueOf(size))
            .add(BigInteger.valueOf(lastKey[0] + 1));
    int exactBits =
        range.type().kind() == Kind.FLOAT
            ? 23
            : range.type().kind() == Kind.DOUBLE ? 53 : Long.SIZE - 1;
    if (keys.bitLength() >= Long.SIZE
        || greatest.bitLength() > exactBits
        || new BigDecimal(greatest, shape.scale()).compareTo(range.type().greatest()) > 0) {
      throw new BadRequestException(
          "inserted rows go on past the max of a sorted column, and by batch "
              + scope.binder.spec.view().last()
              + " would leave the type "
              + range.type()
              + "; lower the max, or take a wider type");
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
    long shift = width.longValue();
    Node values =
        new Call(
            new NumberVector(shape.type(), shape.scale(), shape.min(), greatest.longValue(), 0),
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

  private boolean isSorted() {
    return how instanceof Distribution.Sorted || how instanceof Distribution.Clustered;
  }

  private Node inLaps(Node keys) {
    long rows = scope.table.rows();
    long size = space.size();
    return Call.keys(
        Traits.SORTED,
        List.of(RowNumber.NODE, keys),
        (in, out, count) -> {
          for (int i = 0; i < count; i++) {
            out[i] = in[0][i] < rows ? in[1][i] : in[1][i] + in[0][i] / rows * size;
          }
        });
  }

  /** A batch's rows are dealt evenly to its new parents; where it has none, to the newest. */
  private Node overNewParents(Node keys, History parents) {
    History own = scope.history().history;
    Node births = scope.from(scope.tableScope(), scope.history().births());
    return Call.keys(
        Traits.SORTED,
        List.of(RowNumber.NODE, births, keys),
        (in, out, count) -> {
          for (int i = 0; i < count; i++) {
            int batch = (int) in[1][i];
            long end = parents.rowsAfter(batch);
            if (end == parents.rowsAfter(0)) {
              out[i] = in[2][i];
            } else {
              long first = parents.rowsAfter(batch - 1);
              double place =
                  (double) (in[0][i] - own.rowsAfter(batch - 1))
                      / (own.rowsAfter(batch) - own.rowsAfter(batch - 1));
              out[i] = Math.min(end - 1, first + (long) (place * (end - first)));
            }
          }
        });
  }

  /** A row that draws in a batch picks among all parents that there are by its end. */
  private Node amongAllSoFar(Node keys, Distribution.Drawn drawn, History parents) {
    Node batches =
        scope.from(
            scope.tableScope(),
            scope.isRedrawn() ? scope.history().drawnIn() : scope.history().births());
    return new Call(
        RowNumber.NODE.shape(),
        Traits.NONE,
        List.of(batches, keys),
        (frame, out) -> {
          GrowingSampler sampler = GrowingKeys.sampler(frame, drawn, bits.fork("inserted"));
          long[] numbers = frame.numbers().unscaled();
          long[] drawnIn = frame.longs(batches);
          long[] ofBase = frame.longs(keys);
          long[] all = ((NumberVector) out).unscaled();
          int[] cells = new int[frame.capacity()];
          long[] later = new long[cells.length];
          long[] limits = new long[cells.length];
          long[] picks = new long[cells.length];
          return count -> {
            int size = 0;
            for (int i = 0; i < count; i++) {
              all[i] = ofBase[i];
              cells[size] = i;
              size += Long.signum(drawnIn[i]);
            }
            for (int i = 0; i < size; i++) {
              later[i] = numbers[cells[i]];
              limits[i] = parents.rowsAfter((int) drawnIn[cells[i]]);
            }
            sampler.sample(later, limits, picks, size);
            for (int i = 0; i < size; i++) {
              all[cells[i]] = picks[i];
            }
          };
        });
  }
}
