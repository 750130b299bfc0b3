package dev.rowmill.internal.write;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a file's blocks on several threads, which take turns at the sink in row order. A thread
 * keeps what it encodes before its turn, and writes it itself.
 */
final class OrderedStream {
  private static final int FIRST_BACKLOG_BYTES = 2 << 20;

  /** A thread whose backlog is full waits for its turn. This holds a row group of Parquet. */
  private static final long MAX_BACKLOG_BYTES = 128 << 20;

  private final RowRange rows;
  private final long blockRows;
  private final long backlogBytes;
  private final BlockLog file;
  private long firstUnclaimed;
  private long firstUnwritten;
  private @Nullable Throwable failure;

  private OrderedStream(RowRange rows, long blockRows, long backlogBytes, BlockLog file) {
    this.rows = rows;
    this.blockRows = blockRows;
    this.backlogBytes = backlogBytes;
    this.file = file;
    firstUnclaimed = rows.from();
    firstUnwritten = rows.from();
  }

  /** This thread has its own encoder, and each further one takes one of the others. */
  static void write(
      RowRange rows,
      long blockRows,
      BlockEncoder own,
      Supplier<BlockEncoder> others,
      int maxThreads,
      BlockLog file)
      throws IOException {
    long memory = EncoderMemory.BUDGET_BYTES;
    long threads =
        Math.max(
            1,
            Math.min(
                Math.min(maxThreads, memory / own.memoryBytes()),
                (rows.count() - 1) / blockRows + 1));
    OrderedStream stream =
        new OrderedStream(rows, blockRows, Math.min(MAX_BACKLOG_BYTES, memory / 4 / threads), file);
    for (int i = 1; i < threads; i++) {
      new Thread(() -> stream.work(others), "encoder-" + i).start();
    }
    stream.work(() -> own);
    stream.awaitTurn(rows.to());
  }

  private void work(Supplier<BlockEncoder> encoders) {
    try {
      BlockEncoder encoder = encoders.get();
      Turn turn = new Turn();
      for (RowRange block = claim(); block.count() > 0; block = claim()) {
        turn.write(block, encoder);
      }
    } catch (IOException | RuntimeException | Error e) {
      fail(e instanceof UncheckedIOException wrapped ? requireNonNull(wrapped.getCause()) : e);
    }
  }

  /** One thread's way to the sink. */
  private final class Turn implements ByteSink {
    private ByteBuffer backlog = ByteBuffer.allocate(0);
    private long backlogRows;
    private long firstRow;

    /** Where the block starts in the file, once its turn has come; until then -1. */
    private long offset;

    void write(RowRange block, BlockEncoder encoder) throws IOException {
      firstRow = block.from();
      offset = -1;
      byte[] note = encoder.encode(block, this);
      take();
      file.note(offset, note);
      passTurn(block.to());
    }

    @Override
    public void accept(ByteBuffer bytes, long count) throws IOException {
      long needed = (long) backlog.position() + bytes.remaining();
      if (offset >= 0 || isTurn(firstRow) || needed > backlogBytes) {
        take();
        file.accept(bytes, count);
        return;
      }
      if (needed > backlog.capacity()) {
        backlog =
            ByteBuffer.allocateDirect(
                    (int) Math.min(backlogBytes, Math.max(FIRST_BACKLOG_BYTES, 2 * needed)))
                .put(backlog.flip());
      }
      backlog.put(bytes);
      backlogRows += count;
    }

    private void take() throws IOException {
      if (offset < 0) {
        awaitTurn(firstRow);
        offset = file.bytes();
        file.accept(backlog.flip(), backlogRows);
        backlog.clear();
        backlogRows = 0;
      }
    }
  }

  private synchronized RowRange claim() {
    RowRange block = rows.take(firstUnclaimed, blockRows);
    firstUnclaimed = block.to();
    return block;
  }

  private synchronized boolean isTurn(long row) {
    return firstUnwritten == row;
  }

  /** Waits until all rows before this one are written, or throws what any thread failed with. */
  private synchronized void awaitTurn(long row) throws IOException {
    try {
      while (firstUnwritten != row && failure == null) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail(new InterruptedIOException());
    }
    if (failure != null) {
      if (failure instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      throw failure instanceof IOException e ? e : new IOException(failure);
    }
  }

  private synchronized void passTurn(long row) {
    firstUnwritten = row;
    notifyAll();
  }

  private synchronized void fail(Throwable cause) {
    failure = Objects.requireNonNullElse(failure, cause);
    notifyAll();
  }
}
