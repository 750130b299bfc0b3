package dev.rowmill.format;

import dev.rowmill.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Encodes rows on several threads, and hands them over in order on the caller's, in bounded memory.
 */
public final class OrderedStream {
  /** Large enough that handing a chunk from thread to thread costs little. */
  private static final int CHUNK_BYTES = 2 << 20;

  private static final int CHUNKS_PER_THREAD = 3;

  private record Chunk(ByteBuffer bytes, long rows) {}

  private OrderedStream() {}

  public static void write(
      TableGenerator generator, Format format, RowRange rows, int maxThreads, ByteSink sink)
      throws IOException {
    RangeEncoder sizer = new RangeEncoder(generator, format);
    int chunkRows = sizer.rowsIn(CHUNK_BYTES);
    if (rows.count() <= chunkRows) {
      sizer.write(rows, sink);
      return;
    }
    Queue<ByteBuffer> idle = new ArrayDeque<>(List.of(sizer.newBuffer(chunkRows)));
    // A thread's batch and chunks grow with the row, so very wide rows get fewer threads.
    long affordable =
        Runtime.getRuntime().maxMemory() / (4L * CHUNKS_PER_THREAD * idle.element().capacity());
    int threads = (int) Math.max(1, Math.min(maxThreads, affordable));
    ThreadLocal<RangeEncoder> encoders =
        ThreadLocal.withInitial(() -> new RangeEncoder(generator, format));
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      Queue<Future<Chunk>> pending = new ArrayDeque<>();
      long row = rows.from();
      while (row < rows.to() || !pending.isEmpty()) {
        if (row < rows.to() && pending.size() < threads * CHUNKS_PER_THREAD) {
          RowRange next = rows.take(row, chunkRows);
          ByteBuffer buffer = idle.isEmpty() ? sizer.newBuffer(chunkRows) : idle.remove();
          pending.add(
              pool.submit(() -> new Chunk(encoders.get().encode(next, buffer), next.count())));
          row = next.to();
        } else {
          Chunk chunk = await(pending.remove());
          sink.accept(chunk.bytes(), chunk.rows());
          idle.add(chunk.bytes());
        }
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private static Chunk await(Future<Chunk> chunk) throws InterruptedIOException {
    try {
      return chunk.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      throw new IllegalStateException("encoding failed", e.getCause());
    }
  }
}
