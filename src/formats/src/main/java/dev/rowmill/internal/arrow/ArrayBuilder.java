package dev.rowmill.internal.arrow;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.spec.Kind;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one vector's cells of many batches into an Arrow array. What a null hides is written as
 * zeros or left out, since it can be left over from any earlier batch.
 */
final class ArrayBuilder {
  private final Vector vector;
  private final List<ArrayBuilder> children;

  /** The vector's mask, with the nulls of the structs around it. */
  private final byte[] visible;

  /**
   * The validity, and the values of booleans, have a byte for each cell until the array is
   * finished.
   */
  private final ByteBuilder validity = new ByteBuilder();

  private final ByteBuilder offsets = new ByteBuilder();
  private final ByteBuilder values = new ByteBuilder();
  private int length;
  private int nulls;

  ArrayBuilder(Vector vector) {
    this.vector = vector;
    children = childrenOf(vector).stream().map(ArrayBuilder::new).toList();
    visible = new byte[vector.capacity()];
    clear();
  }

  /** A map is a list of structs, each a key and a value. */
  private static Collection<Vector> childrenOf(Vector vector) {
    if (!(vector instanceof ListVector list)) {
      return vector instanceof StructVector struct ? struct.fields().values() : List.of();
    }
    Vector keys = list.keys();
    return List.of(
        keys == null
            ? list.elements()
            : new StructVector(
                new TreeMap<>(Map.of("key", keys, "value", list.elements())),
                list.elements().capacity()));
  }

  Stream<ArrayBuilder> withChildren() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(ArrayBuilder::withChildren));
  }

  /**
   * Appends some cells. {@code outer} is the mask of the struct around them, if that can be null.
   */
  void append(int from, int to, byte @Nullable [] outer) {
    byte[] present = vector.present();
    if (outer != null) {
      for (int i = from; i < to; i++) {
        visible[i] = (byte) (present[i] & outer[i]);
      }
      present = visible;
    }
    if (vector.isNullable()) {
      validity.write(present, from, to - from);
    }
    length += to - from;
    if (vector instanceof ListVector list) {
      appendLists(list.offsets(), present, from, to);
    } else if (vector instanceof TextVector texts) {
      ArrowValues.appendTexts(texts, present, from, to, offsets, values);
    } else if (vector instanceof ScalarVector scalars) {
      ArrowValues.append(scalars, present, from, to, values);
    } else {
      for (ArrayBuilder field : children) {
        field.append(from, to, outer != null || vector.isNullable() ? present : null);
      }
    }
  }

  private void appendLists(int[] starts, byte[] present, int from, int to) {
    ArrayBuilder elements = children.get(0);
    int end = elements.length;
    int run = from;
    for (int i = from; i < to; i++) {
      if (present[i] == 0) {
        elements.append(starts[run], starts[i], null);
        run = i + 1;
      }
      end += (starts[i + 1] - starts[i]) & present[i];
      offsets.writeInt(end);
    }
    if (run < to) {
      elements.append(starts[run], starts[to], null);
    }
  }

  /** Adds this array's own buffers to a list. Nothing can be appended until it is cleared. */
  void finish(List<ByteBuilder> buffers) {
    nulls = validity.size() - ArrowValues.packBits(validity);
    buffers.add(validity);
    if (hasOffsets()) {
      buffers.add(offsets);
    }
    if (vector instanceof ScalarVector scalars) {
      if (scalars.type().kind() == Kind.BOOLEAN) {
        ArrowValues.packBits(values);
      }
      buffers.add(values);
    }
  }

  void clear() {
    length = 0;
    validity.setSize(0);
    offsets.setSize(0);
    values.setSize(0);
    if (hasOffsets()) {
      offsets.writeInt(0);
    }
  }

  int length() {
    return length;
  }

  /** Of a finished array. */
  int nulls() {
    return nulls;
  }

  long bytes() {
    return (long) validity.size() + offsets.size() + values.size();
  }

  private boolean hasOffsets() {
    return vector instanceof ListVector || vector instanceof TextVector;
  }
}
