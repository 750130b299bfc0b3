package dev.rowmill.internal.batch;

import static java.util.Objects.requireNonNull;

import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lists or maps: cell i holds the elements from {@code offsets[i]} to {@code offsets[i + 1]}. */
public final class ListVector extends Vector {
  /** A lettered map has the keys "a", "b", "c" and so on. */
  public enum Form {
    LIST,
    MAP,
    LETTERED_MAP
  }

  private final Form form;
  private final Bounds size;
  private final int[] offsets;
  private final Supplier<@Nullable Vector> keys;
  private final Vector elements;

  /** {@code keys} is asked only by readers that need them, so it can make them on demand. */
  public ListVector(
      Form form, Bounds size, int[] offsets, Supplier<@Nullable Vector> keys, Vector elements) {
    super(offsets.length - 1);
    this.form = form;
    this.size = size;
    this.offsets = offsets;
    this.keys = keys;
    this.elements = elements;
  }

  public Form form() {
    return form;
  }

  public Bounds size() {
    return size;
  }

  public int[] offsets() {
    return offsets;
  }

  /** The keys of a map, beside its elements; null for a list. Ask before the batch is filled. */
  public @Nullable Vector keys() {
    return keys.get();
  }

  public Vector elements() {
    return elements;
  }

  @Override
  public long maxBytes() {
    long keyBytes = form == Form.MAP ? requireNonNull(keys()).maxBytes() : 0;
    return size.max() * (keyBytes + elements.maxBytes() + Integer.BYTES);
  }

  @Override
  Object value(int index) {
    int first = offsets[index];
    int count = offsets[index + 1] - first;
    if (form == Form.LIST) {
      List<@Nullable Object> list = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        list.add(elements.get(first + i));
      }
      return list;
    }
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      map.put(
          form == Form.LETTERED_MAP
              ? String.valueOf(Values.LetteredMap.key(i))
              : requireNonNull(keys()).value(first + i),
          elements.get(first + i));
    }
    return map;
  }
}
