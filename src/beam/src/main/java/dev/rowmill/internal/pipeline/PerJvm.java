package dev.rowmill.internal.pipeline;

import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** A value that each JVM makes once for a job, and that its workers share. */
final class PerJvm<T> implements Serializable {
  private static final long serialVersionUID = 1;

  /** Soft, since a worker's JVM can outlive the job and nothing says when that ends. */
  private static final Map<UUID, SoftReference<Object>> VALUES = new HashMap<>();

  private final UUID id = UUID.randomUUID();
  private final Class<T> type;

  PerJvm(Class<T> type) {
    this.type = type;
  }

  T get(Supplier<T> maker) {
    synchronized (VALUES) {
      SoftReference<Object> held = VALUES.get(id);
      Object value = held == null ? null : held.get();
      if (value == null) {
        value = maker.get();
        VALUES.values().removeIf(reference -> reference.get() == null);
        VALUES.put(id, new SoftReference<>(value));
      }
      return type.cast(value);
    }
  }
}
