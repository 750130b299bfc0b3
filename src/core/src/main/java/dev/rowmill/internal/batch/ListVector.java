package dev.rowmill.internal.batch;

import static java.util.Objects.requireNonNull;

import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lists or maps: cell i holds the elements from {@code offsets[i]} to {@code offsets[i + 1]}. */
public final class ListVector extends Vector {
  private final Values.Nested shape;
  private final int[] offsets;
  private final Supplier<@Nullable Vector> keys;
  private final Vector elements;

  /** {@code keys} is asked only by readers that need them, so it can make them on demand. */
  public ListVector(
      Values.Nested shape, int[] offsets, Supplier<@Nullable Vector> keys, Vector elements) {
    super(offsets.length - 1);
    this.shape = shape;
    this.offsets = offsets;
    this.keys = keys;
    this.elements = elements;
  }

  public Values.Nested shape() {
    return shape;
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
    long keyBytes = shape instanceof Values.MapOf ? requireNonNull(keys()).maxBytes() : 0;
    return shape.size().max() * (keyBytes + elements.maxBytes() + Values.Nested.ELEMENT_OVERHEAD);
  }

  @Override
  Object value(int index) {
    int first = offsets[index];
    int size = offsets[index + 1] - first;
    if (shape instanceof Values.ListOf) {
      List<@Nullable Object> list = new ArrayList<>(size);
      for (int i = 0; i < size; i++) {
        list.add(elements.get(first + i));
      }
      return list;
    }
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < size; i++) {
      map.put(
          shape instanceof Values.LetteredMap
              ? String.valueOf(Values.LetteredMap.key(i))
              : requireNonNull(keys()).value(first + i),
          elements.get(first + i));
    }
    return map;
  }
}
