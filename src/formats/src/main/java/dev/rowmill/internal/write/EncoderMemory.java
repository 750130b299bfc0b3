package dev.rowmill.internal.write;

import dev.rowmill.internal.bind.TableSlice;
import java.io.InterruptedIOException;
import java.util.concurrent.Semaphore;

/**
 * Lets only as many of a JVM's encoders exist at once as half its heap holds, and always one.
 * Runners choose their threads by the cores, which says nothing of the memory.
 */
public final class EncoderMemory implements AutoCloseable {
  static final long BUDGET_BYTES = Runtime.getRuntime().maxMemory() / 2;

  private static final int UNIT_BYTES = 1 << 20;
  private static final int UNITS = (int) Math.min(Integer.MAX_VALUE, BUDGET_BYTES / UNIT_BYTES + 1);
  private static final Semaphore FREE = new Semaphore(UNITS, /* fair= */ true);

  private final int units;

  /** Waits until there is room for that many encoders of this format and table. */
  public EncoderMemory(FormatSettings format, TableSlice table, int encoders)
      throws InterruptedIOException {
    units = (int) Math.min(UNITS, encoders * format.container().encoderBytes(table) / UNIT_BYTES);
    try {
      FREE.acquire(units);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /**
   * Whether there is room for an encoder on every core, so that an idle one need not be dropped.
   */
  public boolean isAmple() {
    return (long) units * Runtime.getRuntime().availableProcessors() <= UNITS;
  }

  @Override
  public void close() {
    FREE.release(units);
  }
}
