package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import java.io.Serializable;

/**
 * Which rows a spec with {@link Changes} gives: its tables after some batches, or the changes of
 * some.
 *
 * @param last the last batch that counts; 0 for the base
 * @param batches of how many, up to the last, the changes are given; 0 for the tables themselves
 * @param isDebezium whether each row is an event of Debezium, with before, after, source, op and
 *     ts_ms
 */
public record View(int last, int batches, boolean isDebezium) implements Serializable {
  public static final View BASE = new View(0, 0, false);
  public static final int MAX_BATCH = 1_000_000;

  /** The columns that stand first in a batch. */
  public static final String OP = "_op";

  public static final String BATCH = "_batch";

  public View {
    Checks.range("the last batch", last, 0, MAX_BATCH);
    Checks.range("the number of batches", batches, 0, last);
  }

  /** The tables after that many batches. */
  public static View asOf(int batch) {
    return new View(batch, 0, false);
  }

  /** The changes of one batch, counted from 1. */
  public static View batch(int batch) {
    return batches(batch, batch + 1);
  }

  /** The changes of the batches from {@code from} up to {@code to}, excluded. */
  public static View batches(int from, int to) {
    if (from < 1) {
      throw new BadRequestException("batches count from 1; the base is no batch");
    }
    if (to <= from) {
      throw new BadRequestException(from + ":" + to + " holds no batch, since its end is excluded");
    }
    return new View(to - 1, to - from, false);
  }

  /** The same rows as events. Those of a table are a snapshot's reads. */
  public View inDebezium() {
    return new View(last, batches, true);
  }

  public boolean isChanges() {
    return batches > 0;
  }

  /** The first batch whose changes are given. */
  public int first() {
    return last - batches + 1;
  }
}
