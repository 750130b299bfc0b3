package dev.rowmill.internal.pipeline;

import java.io.Serializable;
import org.apache.beam.sdk.metrics.Counter;
import org.apache.beam.sdk.metrics.Metrics;

/** The Beam counters "rows", "bytes" and "shuffledBytes", in the namespace "rowmill". */
final class RowCounters implements Serializable {
  private static final long serialVersionUID = 1;

  private final Counter rows = Metrics.counter("rowmill", "rows");

  private final Counter shuffledBytes = Metrics.counter("rowmill", "shuffledBytes");

  /** Counts what a join or a shuffle sends, and returns it. */
  byte[] shuffled(byte[] sent) {
    shuffledBytes.inc(sent.length);
    return sent;
  }

  void addRows(long count) {
    rows.inc(count);
  }

  static void add(String name, long count) {
    Metrics.counter("rowmill", name).inc(count);
  }
}
