package dev.rowmill.internal.entry;

import dev.rowmill.internal.literal.Literals;

/** Takes keys with their values, each in the form that {@link Literals#bytes} describes. */
public interface EntrySink {
  /** The bytes are valid only during the call. */
  void accept(long key, byte[] bytes, int from, int length);

  default void accept(long key, byte[] value) {
    accept(key, value, 0, value.length);
  }
}
