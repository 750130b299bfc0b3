package dev.rowmill.batch;

import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Lists or lettered maps: cell i holds the elements from {@code offsets[i]} to {@code offsets[i +
 * 1]}.
 */
public final class ListVector extends Vector {
  private final Values.Nested shape;
  private final int[] offsets;
  private final Vector elements;

  public ListVector(Values.Nested shape, Vector elements, int capacity) {
    super(capacity);
    this.shape = shape;
    this.elements = elements;
    offsets = new int[capacity + 1];
  }

  public Values.Nested shape() {
    return shape;
  }

  public int[] offsets() {
    return offsets;
  }

  public Vector elements() {
    return elements;
  }

  @Override
  Object value(int index) {
    int first = offsets[index];
    int size = offsets[index + 1] - first;
    if (shape instanceof Values.LetteredMap) {
      Map<String, Object> map = new LinkedHashMap<>();
      for (int i = 0; i < size; i++) {
        map.put(String.valueOf(Values.LetteredMap.key(i)), elements.value(first + i));
      }
      return map;
    }
    List<Object> list = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      list.add(elements.value(first + i));
    }
    return list;
  }
}
