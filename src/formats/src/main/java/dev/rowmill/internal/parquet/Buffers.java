package dev.rowmill.internal.parquet;

import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.spec.Codec;

/** One thread's buffers for the column at hand. */
final class Buffers {
  private final Pool<ByteBuilder> bytes =
      new Pool<>(ByteBuilder::new, builder -> builder.setSize(0));
  private final Pool<ByteBuilder> pages =
      new Pool<>(ByteBuilder::new, builder -> builder.setSize(0));
  private final Pool<Ints> ints = new Pool<>(Ints::new, list -> list.setSize(0));
  private final Pool<KeyIds> keyIds = new Pool<>(KeyIds::new, KeyIds::clear);

  private final PageWriter pageWriter;

  Buffers(Codec codec) {
    pageWriter = new PageWriter(codec);
  }

  PageWriter pageWriter() {
    return pageWriter;
  }

  ByteBuilder bytes() {
    return bytes.borrow();
  }

  /** From a pool of their own, so that none of these small ones is ever used for a large job. */
  ByteBuilder page() {
    return pages.borrow();
  }

  Ints ints() {
    return ints.borrow();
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
