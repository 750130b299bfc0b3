package dev.rowmill.format;

import dev.rowmill.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Encodes rows on several threads, which take turns at the sink in row order. Each writes what it
 * encoded itself, while that is still in its core's cache.
 */
public final class OrderedStream {
  /** Large enough that passing the turn costs little. */
  private static final int CHUNK_BYTES = 1 << 20;

  /** A thread's batch, lanes and buffer, counted in buffers. */
  private static final int BUFFERS_PER_THREAD = 6;

  private final RowRange rows;
  private final ByteSink sink;
  private long firstUnclaimed;
  private long firstUnwritten;
  private @Nullable Throwable failure;

  private OrderedStream(RowRange rows, ByteSink sink) {
    this.rows = rows;
    this.sink = sink;
    firstUnclaimed = rows.from();
    firstUnwritten = rows.from();
  }

  /** The sink is called by one thread at a time. */
  public static void write(
      TableGenerator generator, Format format, RowRange rows, int maxThreads, ByteSink sink)
      throws IOException {
    RangeEncoder own = new RangeEncoder(generator, format);
    int chunkRows = own.rowsIn(CHUNK_BYTES);
    long affordable =
        Runtime.getRuntime().maxMemory() / BUFFERS_PER_THREAD / own.maxBytes(chunkRows);
    long threads = Math.min(Math.min(maxThreads, affordable), rows.count() / chunkRows);
    OrderedStream stream = new OrderedStream(rows, sink);
    for (int i = 1; i < threads; i++) {
      new Thread(
              () -> stream.work(() -> new RangeEncoder(generator, format), chunkRows),
              "encoder-" + i)
          .start();
    }
    stream.work(() -> own, chunkRows);
    if (!stream.awaitTurn(rows.to())) {
      stream.throwFailure();
    }
  }

  private void work(Supplier<RangeEncoder> encoders, int chunkRows) {
    try {
      RangeEncoder encoder = encoders.get();
      ByteBuffer buffer = encoder.newBuffer(chunkRows);
      for (RowRange chunk = claim(chunkRows); chunk.count() > 0; chunk = claim(chunkRows)) {
        encoder.encode(chunk, buffer);
        if (!awaitTurn(chunk.from())) {
          return;
        }
        sink.accept(buffer, chunk.count());
        passTurn(chunk.to());
      }
    } catch (IOException | RuntimeException | Error e) {
      fail(e);
    }
  }

  private synchronized RowRange claim(int chunkRows) {
    RowRange chunk = rows.take(firstUnclaimed, chunkRows);
    firstUnclaimed = chunk.to();
    return chunk;
  }

  /** Waits until all rows before this one are written; false if a thread has failed. */
  private synchronized boolean awaitTurn(long row) {
    try {
      while (firstUnwritten != row && failure == null) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail(new InterruptedIOException());
    }
    return failure == null;
  }

  private synchronized void passTurn(long row) {
    firstUnwritten = row;
    notifyAll();
  }

  private synchronized void fail(Throwable cause) {
    failure = Objects.requireNonNullElse(failure, cause);
    notifyAll();
  }

  private synchronized void throwFailure() throws IOException {
    throw failure instanceof IOException e ? e : new IOException(failure);
  }
}
