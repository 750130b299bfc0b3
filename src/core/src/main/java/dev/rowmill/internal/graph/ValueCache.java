package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.mapping.FileTable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The values of a costly node at few numbers. Without it, a column that references its parent twice
 * would double the work with each generation. Thread-safe.
 */
final class ValueCache {
  private static final int MIN_STEPS = 256;
  private static final int SMALL_TABLE = 1 << 16;
  private static final VarHandle FLAGS = MethodHandles.arrayElementVarHandle(boolean[].class);
  private static final long MAX_BYTES = 16 << 20;

  /**
   * So few are made at once, and then read with no lock. Of more, each is made when first asked
   * for.
   */
  private static final int FEW = 1024;

  private final ScalarVector values;

  /** Null once all values are made, which frees its vectors. */
  private final @Nullable Maker maker;

  ValueCache(Node column, int rows, Resources resources) {
    // Cells are set in any order.
    values =
        column.shape() instanceof TextVector text
            ? new TextVector(text.type(), text.maxLength(), Words.SLACK, text.profile(), rows)
            : column.scalars().withCapacity(rows);
    Maker own = new Maker(column, resources);
    boolean isWhole = holdsAll(column, rows);
    if (isWhole) {
      own.make(LongStream.range(0, rows).toArray(), rows);
    }
    maker = isWhole ? null : own;
  }

  /** Whether all values can be made at once, also those that no row asks for. */
  static boolean holdsAll(Node column, long rows) {
    if (rows == 0 || rows > FEW) {
      return false;
    }
    Footprint footprint = new Footprint(List.of(column));
    return !footprint.mayFail() && fits(column, footprint, rows);
  }

  static boolean pays(Node column, Footprint footprint, long rows) {
    // What can fail is made cell by cell, and far more slowly than it is looked up.
    boolean isSlow =
        footprint.mayFail() && rows <= SMALL_TABLE && !(column.shape() instanceof TextVector);
    return (isSlow || footprint.steps() > MIN_STEPS) && fits(column, footprint, rows);
  }

  /** A file's values are left out, since a join fetches them anew for each part. */
  private static boolean fits(Node column, Footprint footprint, long rows) {
    return column.shape() instanceof ScalarVector scalars
        && !column.readsBatch()
        && rows <= MAX_BYTES / (scalars.maxBytes() + 1)
        && footprint.lookupsPerRow().keySet().stream().noneMatch(FileTable.class::isInstance);
  }

  void fill(long[] rows, int count, ScalarVector out) {
    if (maker != null && !maker.knows(rows, count)) {
      maker.make(rows, count);
    }
    out.gather(values, rows, count);
    for (int i = 0; out.isNullable() && i < count; i++) {
      out.present()[i] = values.present()[(int) rows[i]];
    }
  }

  private final class Maker {
    private final Program program;
    private final ScalarVector made;
    private final boolean[] known = new boolean[values.capacity()];
    private final long[] missing;

    Maker(Node column, Resources resources) {
      program = new Program(new Sources(resources), new Footprint(List.of(column)).batchRows());
      made = program.frame().scalars(column);
      missing = new long[made.capacity()];
    }

    /** Takes no lock, so that threads do not wait for each other once most values are made. */
    boolean knows(long[] rows, int count) {
      boolean all = true;
      for (int i = 0; i < count; i++) {
        all &= (boolean) FLAGS.getAcquire(known, (int) rows[i]);
      }
      return all;
    }

    synchronized void make(long[] rows, int count) {
      for (int next = 0; next < count; ) {
        int found = 0;
        for (; next < count && found < missing.length; next++) {
          missing[found] = rows[next];
          found += known[(int) rows[next]] ? 0 : 1;
        }
        if (found > 0) {
          program.run(missing, found);
        }
        for (int i = 0; i < found; i++) {
          if (known[(int) missing[i]]) {
            continue;
          }
          values.copy((int) missing[i], made, i);
          values.present()[(int) missing[i]] = made.present()[i];
          FLAGS.setRelease(known, (int) missing[i], true);
        }
      }
    }
  }
}
