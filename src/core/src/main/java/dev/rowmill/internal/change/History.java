package dev.rowmill.internal.change;

import dev.rowmill.internal.distribution.ChildCounts;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Changes;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * One table's own changes, up to the last batch of its spec's view. A row is born with its parent,
 * and inserted rows are numbered on from the base's.
 */
public final class History {
  /** A fate has a bit for being there before its batch, and one for being there after it. */
  public static final long ALIVE = 3;

  public static final long JUST_DELETED = 1;

  private final Spec spec;
  private final Table table;
  private final RandomBits lives;
  private final Recurrence updates;

  /** By batch, for as long as the count grows. */
  private final long[] rowsAfter;

  /** By age from -1: a row is still there if its 62 bits are below the entry. */
  private final long[] survivors;

  private History(Spec spec, Table table) {
    this.spec = spec;
    this.table = table;
    Changes changes = table.changes();
    RandomBits bits = tableBits(table).fork("").fork("changes");
    lives = bits.fork("deletes");
    // A delete wins, so the other rows are updated that much more often.
    updates =
        new Recurrence(
            changes.update() == 0 ? 0 : Math.min(1, changes.update() / (1 - changes.delete())),
            bits.fork("updates"));
    rowsAfter = countRows();
    survivors = new long[changes.delete() == 0 ? 0 : spec.view().last() + 2];
    double share = 1;
    for (int age = -1; age + 1 < survivors.length; age++) {
      share *= age > 0 ? 1 - changes.delete() : 1;
      survivors[age + 1] = (long) (share * 0x1p62);
    }
  }

  public static History of(Spec spec, String table) {
    return new History(spec, spec.table(table));
  }

  public Table table() {
    return table;
  }

  /** The rows that there have been by the last batch, with those that are deleted. */
  public long rows() {
    return rowsAfter[rowsAfter.length - 1];
  }

  public long rowsAfter(int batch) {
    return rowsAfter[Math.min(batch, rowsAfter.length - 1)];
  }

  /** The batch that inserts each row, or 0. */
  public void births(long[] rows, long[] batches, int count) {
    long base = rowsAfter[0];
    long batch = 0;
    long first = 0;
    long end = 0;
    for (int i = 0; i < count; i++) {
      long isNew = (base - 1 - rows[i]) >> 63;
      // One test, since new rows lie among the old and a branch on that could not be predicted.
      if ((isNew & ((rows[i] - first) | (end - 1 - rows[i]))) < 0) {
        batch = birthOf(rows[i]);
        first = rowsAfter((int) Math.max(0, batch - 1));
        end = rowsAfter((int) batch);
      }
      batches[i] = batch & isNew;
    }
  }

  /** An orphan's row, which lies past all that there are, counts as one of the last batch. */
  private int birthOf(long row) {
    return firstWhere(rowsAfter.length - 1, batch -> row < rowsAfter[batch]);
  }

  public boolean deletes() {
    return table.changes().delete() > 0;
  }

  /**
   * What has become of a row that many batches after its birth, in a table that deletes; 0 if it
   * went earlier.
   */
  public long fate(long row, int age) {
    long life = lives.at(row) >>> 2;
    return ((life - survivors[age]) >>> 63) | ((life - survivors[age + 1]) >>> 63 << 1);
  }

  /**
   * Lowers each fate to that of a row here, if that is worse. A cell that is null may ask for a row
   * before its birth.
   */
  public void lowerFates(long[] rows, long[] births, long[] batches, long[] fates, int count) {
    long[] table = survivors;
    RandomBits bits = lives;
    for (int i = 0; i < count; i++) {
      long life = bits.at(rows[i]) >>> 2;
      int age = Math.max(0, (int) (batches[i] - births[i]));
      fates[i] &= ((life - table[age]) >>> 63) | ((life - table[age + 1]) >>> 63 << 1);
    }
  }

  /** The age at which a row is deleted, if it is by the last batch. */
  int lifetime(long row) {
    long life = lives.at(row) >>> 2;
    return firstWhere(survivors.length, index -> life >= survivors[index]) - 1;
  }

  boolean isUpdatedIn(long row, int batch) {
    return updates.happensIn(row, batch);
  }

  /** Sets all ones where a row's batch updates it, and else 0. */
  void updatedIn(long[] rows, long[] batches, long[] out, int count) {
    updates.happensIn(rows, batches, out, count);
  }

  /** The last batch up to that one which updates a row, or 0. */
  public int lastUpdate(long row, int birth, int batch) {
    return updates.last(row, birth, batch);
  }

  /** Whether rows go, by themselves or with an ancestor's. */
  public boolean losesRows() {
    return lineage(table).stream().anyMatch(one -> one.changes().delete() > 0);
  }

  /** Whether rows come, by themselves or with an ancestor's. */
  public boolean gainsRows() {
    return lineage(table).stream().anyMatch(one -> one.changes().insert() > 0);
  }

  /** Whether a descendant has changes that could move a total here. */
  public boolean hasChangingDescendants() {
    return spec.tables().stream()
        .filter(other -> other.changes().update() + other.changes().delete() > 0)
        .flatMap(other -> lineage(other).stream().skip(1))
        .anyMatch(ancestor -> ancestor.name().equals(table.name()));
  }

  /** Whether a batch can change a row that is there before it. */
  public boolean touchesOldRows() {
    return table.changes().update() > 0 || losesRows() || hasChangingDescendants();
  }

  /** The counts of a table with rows per parent. */
  Supplier<ChildCounts> childCounts() {
    return countsOf(table);
  }

  /** The first index below an end at which a test holds, as it does from there on; or that end. */
  static int firstWhere(int end, IntPredicate holds) {
    int low = 0;
    for (int high = end; low < high; ) {
      int middle = (low + high) >>> 1;
      if (holds.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private long[] countRows() {
    List<Table> lineage = lineage(table);
    Table root = lineage.get(lineage.size() - 1);
    if (root.changes().insert() == 0 || spec.view().last() == 0) {
      return new long[] {table.rows()};
    }
    BigDecimal perBatch =
        BigDecimal.valueOf(root.changes().insert()).multiply(BigDecimal.valueOf(root.rows()));
    long[] rows = new long[spec.view().last() + 1];
    try {
      Arrays.setAll(
          rows,
          batch ->
              Math.addExact(
                  root.rows(),
                  perBatch
                      .multiply(BigDecimal.valueOf(batch))
                      .setScale(0, RoundingMode.HALF_UP)
                      .longValueExact()));
    } catch (ArithmeticException e) {
      throw new BadRequestException(
          "with its inserts, " + root.name() + " would have more than the limit of 2^63 - 1 rows");
    }
    for (int generation = lineage.size() - 2; generation >= 0; generation--) {
      ChildCounts counts = countsOf(lineage.get(generation)).get();
      Arrays.setAll(rows, batch -> counts.rowsOf(rows[batch]));
    }
    return rows;
  }

  private Supplier<ChildCounts> countsOf(Table child) {
    return ChildCounts.of((Growth.PerParent) child.growth(), tableBits(child));
  }

  private RandomBits tableBits(Table one) {
    return RandomBits.of(spec.seed()).fork(one.name());
  }

  private List<Table> lineage(Table one) {
    return Lineage.of(spec, one);
  }
}
