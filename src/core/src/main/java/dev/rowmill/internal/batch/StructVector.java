package dev.rowmill.internal.batch;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Structs: cell i holds cell i of each field. */
public final class StructVector extends Vector {
  private final Map<String, Vector> fields;

  /** The fields are in their order. */
  public StructVector(Map<String, Vector> fields, int capacity) {
    super(capacity);
    this.fields = fields;
  }

  public Map<String, Vector> fields() {
    return fields;
  }

  @Override
  public long maxBytes() {
    return fields.values().stream().mapToLong(Vector::maxBytes).sum();
  }

  @Override
  Object value(int index) {
    Map<String, @Nullable Object> struct = new LinkedHashMap<>();
    fields.forEach((name, field) -> struct.put(name, field.get(index)));
    return struct;
  }
}
