package dev.rowmill.internal.s3;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.internal.storage.ObjectStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/** A file that other threads send to S3, a part at a time, while more of it is being made. */
final class MultipartUpload implements ObjectStore.Upload, WritableByteChannel {
  /** S3 takes up to 10,000 parts of at least 5 MiB. Doubling these sizes reaches 4 TB. */
  private static final int FIRST_PART_BYTES = 8 << 20;

  private static final int PARTS_OF_ONE_SIZE = 1000;
  private static final int MAX_DOUBLINGS = 7;

  /**
   * The parts under way in this JVM, counted in those of the first size. They take up to an eighth
   * of the heap.
   */
  private static final int PARTS_AT_ONCE =
      (int) Math.max(2, Math.min(128, Runtime.getRuntime().maxMemory() / 8 / FIRST_PART_BYTES));

  private static final Semaphore ROOM = new Semaphore(PARTS_AT_ONCE, /* fair= */ true);

  /** Soft, since a worker's JVM can outlive the job. */
  private static final Deque<SoftReference<ByteBuffer>> IDLE = new ConcurrentLinkedDeque<>();

  private static final Executor SENDERS =
      Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "upload");
        thread.setDaemon(true);
        return thread;
      });

  private final Bucket bucket;
  private final String key;
  private final String mark = UUID.randomUUID().toString();
  private final CompletableFuture<String> id;
  private final List<CompletableFuture<String>> parts = new CopyOnWriteArrayList<>();
  private @Nullable ByteBuffer filling;
  private volatile boolean isOpen = true;

  MultipartUpload(Bucket bucket, String key) {
    this.bucket = bucket;
    this.key = key;
    id =
        CompletableFuture.supplyAsync(
            () ->
                call(s3 ->
                        s3.createMultipartUpload(request ->
                            request
                                .bucket(bucket.name)
                                .key(key)
                                .metadata(Map.of(Ticket.MARK_KEY, mark))))
                    .uploadId(),
            SENDERS);
  }

  /** Does nothing to an upload that is gone. */
  static String abort(Bucket bucket, String key, String id) throws IOException {
    try {
      bucket.call(
          key,
          s3 ->
              s3.abortMultipartUpload(
                  request -> request.bucket(bucket.name).key(key).uploadId(id)));
    } catch (Bucket.RefusedException e) {
      if (!e.code.equals("NoSuchUpload")) {
        throw e;
      }
    }
    return id;
  }

  static int partBytes(int partsBefore) {
    return FIRST_PART_BYTES << Math.min(MAX_DOUBLINGS, partsBefore / PARTS_OF_ONE_SIZE);
  }

  @Override
  public WritableByteChannel channel() {
    return this;
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    if (!isOpen) {
      throw new ClosedChannelException();
    }
    ByteBuffer part = filling != null ? filling : newPart();
    int count = Math.min(bytes.remaining(), part.remaining());
    filling = part.put(bytes.slice(bytes.position(), count));
    bytes.position(bytes.position() + count);
    if (!part.hasRemaining()) {
      send(part);
    }
    return count;
  }

  @Override
  public boolean isOpen() {
    return isOpen;
  }

  /** An empty file is one empty part. */
  @Override
  public void close() throws IOException {
    if (isOpen) {
      isOpen = false;
      if (filling != null || parts.isEmpty()) {
        send(filling != null ? filling : ByteBuffer.allocate(0));
      }
    }
  }

  @Override
  public String ticket() throws IOException {
    close();
    List<String> tags = new ArrayList<>();
    for (CompletableFuture<String> part : parts) {
      tags.add(await(part));
    }
    return new Ticket(mark, await(id), tags).text();
  }

  /** A part that is still under way could outlast the abort. */
  @Override
  public void abort() throws IOException {
    isOpen = false;
    parts.forEach(part -> part.exceptionally(failure -> "").join());
    String started = id.exceptionally(failure -> "").join();
    if (!started.isEmpty()) {
      abort(bucket, key, started);
    }
  }

  private ByteBuffer newPart() {
    int size = partBytes(parts.size());
    for (SoftReference<ByteBuffer> idle = IDLE.poll(); idle != null; idle = IDLE.poll()) {
      ByteBuffer part = idle.get();
      if (part != null && part.capacity() == size) {
        return part.clear();
      }
    }
    return ByteBuffer.allocate(size);
  }

  private void send(ByteBuffer part) throws IOException {
    filling = null;
    for (CompletableFuture<String> earlier : parts) {
      if (earlier.isCompletedExceptionally()) {
        await(earlier);
      }
    }
    int room = Math.max(1, Math.min(PARTS_AT_ONCE, part.capacity() / FIRST_PART_BYTES));
    ROOM.acquireUninterruptibly(room);
    int number = parts.size() + 1;
    RequestBody body =
        RequestBody.fromContentProvider(
            () -> new ByteArrayInputStream(part.array(), part.arrayOffset(), part.position()),
            part.position(),
            "application/octet-stream");
    parts.add(
        id.thenApplyAsync(
                uploadId ->
                    call(s3 ->
                            s3.uploadPart(
                                request ->
                                    request
                                        .bucket(bucket.name)
                                        .key(key)
                                        .uploadId(uploadId)
                                        .partNumber(number),
                                body))
                        .eTag(),
                SENDERS)
            .whenComplete((tag, failure) -> {
              IDLE.push(new SoftReference<>(part));
              ROOM.release(room);
            }));
  }

  private <T> T call(Function<S3Client, T> request) {
    try {
      return bucket.call(key, request);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The failure is a new one each time, since one cannot suppress itself. */
  private static String await(CompletableFuture<String> request) throws IOException {
    try {
      return request.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof UncheckedIOException failed
          ? new IOException(IoErrors.of(requireNonNull(failed.getCause())), failed.getCause())
          : new IOException(e);
    }
  }
}
