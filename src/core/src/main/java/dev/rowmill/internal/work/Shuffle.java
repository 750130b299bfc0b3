package dev.rowmill.internal.work;

import dev.rowmill.internal.graph.Resources;
import java.io.Serializable;
import java.util.BitSet;
import java.util.function.BiConsumer;

/** Scans that send bytes to tasks, all of which a task gets before it runs. */
public interface Shuffle extends Serializable {
  /** One thread's state from scan to scan. */
  interface Scanner {
    /**
     * It sends nothing to the finished tasks; all scans together send something to each other that
     * they feed.
     */
    void scan(int scan, BitSet finished, BiConsumer<Integer, byte[]> toTask);
  }

  int scans();

  boolean feeds(int task);

  Scanner newScanner(Resources resources);

  /** An estimate of all that is sent. */
  double bytes();

  /**
   * Refuses a shuffle that does not fit this JVM's heap, for an executor that cannot spill. {@code
   * where} names that.
   */
  void checkFitsHeap(String where);
}
