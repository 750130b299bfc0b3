package dev.rowmill.internal.parquet;

import dev.rowmill.internal.encode.ByteBuilder;

/** One thread's buffers for the column at hand. */
final class Buffers {
  private final Pool<ByteBuilder> bytes =
      new Pool<>(ByteBuilder::new, builder -> builder.setSize(0));
  private final Pool<Ints> ints = new Pool<>(Ints::new, list -> list.setSize(0));
  private final Pool<KeyIds> keyIds = new Pool<>(KeyIds::new, KeyIds::clear);

  ByteBuilder bytes() {
    return bytes.borrow();
  }

  Ints ints() {
    return ints.borrow();
  }

  KeyIds keyIds() {
    return keyIds.borrow();
  }

  void takeAllBack() {
    bytes.takeAllBack();
    ints.takeAllBack();
    keyIds.takeAllBack();
  }
}
