package dev.rowmill.internal.parquet;

import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.internal.encode.Compression;
import java.lang.ref.SoftReference;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.IntStream;

/** The buffers for the column at hand. An encoder has them only while it makes a row group. */
final class Buffers implements AutoCloseable {
  /** Soft, since a worker's JVM can outlive the job. */
  private static final Deque<SoftReference<Buffers>> IDLE = new ConcurrentLinkedDeque<>();

  private final Pool<ByteBuilder> bytes =
      new Pool<>(ByteBuilder::new, builder -> builder.setSize(0));
  private final Pool<ByteBuilder> pages =
      new Pool<>(ByteBuilder::new, builder -> builder.setSize(0));
  private final Pool<Ints> ints = new Pool<>(Ints::new, list -> list.setSize(0));
  private final Pool<KeyIds> keyIds = new Pool<>(KeyIds::new, KeyIds::clear);

  private final PageWriter pageWriter;
  private int[] everyCell = {};

  private Buffers(Compression compression) {
    pageWriter = new PageWriter(compression);
  }

  /** Some that another encoder has closed, if there are any; so no more exist than work at once. */
  static Buffers borrow(Compression compression) {
    for (SoftReference<Buffers> idle = IDLE.poll(); idle != null; idle = IDLE.poll()) {
      Buffers buffers = idle.get();
      if (buffers != null && buffers.pageWriter.uses(compression)) {
        return buffers;
      }
    }
    return new Buffers(compression);
  }

  @Override
  public void close() {
    IDLE.push(new SoftReference<>(this));
  }

  PageWriter pageWriter() {
    return pageWriter;
  }

  ByteBuilder bytes() {
    return bytes.borrow();
  }

  /** A page's buffer, from a pool of its own, so that no small one is ever used for a large job. */
  ByteBuilder page() {
    return pages.borrow();
  }

  Ints ints() {
    return ints.borrow();
  }

  /** The numbers from 0, at least that many. */
  int[] everyCell(int count) {
    if (everyCell.length < count) {
      everyCell = IntStream.range(0, count).toArray();
    }
    return everyCell;
  }

  KeyIds keyIds() {
    return keyIds.borrow();
  }

  void takeAllBack() {
    bytes.takeAllBack();
    pages.takeAllBack();
    ints.takeAllBack();
    keyIds.takeAllBack();
  }
}
