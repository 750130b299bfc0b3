package dev.rowmill.format.text;

import dev.rowmill.batch.ListVector;
import java.util.function.IntFunction;

/**
 * Writes the elements of lists or maps one after another, each behind a prefix for its position.
 */
public final class ListWriter extends CellWriter {
  private final int[] offsets;
  private final CellWriter elements;
  private final long[] prefixes;

  public ListWriter(ListVector vector, CellWriter elements, IntFunction<String> prefixAt) {
    this.elements = elements;
    offsets = vector.offsets();
    prefixes = new long[vector.shape().size().max()];
    for (int position = 0; position < prefixes.length; position++) {
      prefixes[position] = Snippets.of(prefixAt.apply(position));
    }
  }

  @Override
  int maxBytes() {
    int bytes = prefixes.length * elements.maxBytes();
    for (long prefix : prefixes) {
      bytes += Snippets.length(prefix);
    }
    return bytes;
  }

  @Override
  void prepare(int count) {
    elements.prepare(offsets[count]);
  }

  @Override
  int write(int index, byte[] out, int at) {
    return elements.writeElements(
        offsets[index], offsets[index + 1] - offsets[index], prefixes, out, at);
  }

  @Override
  void appendFields(int rows, long terminator, byte[] out, int[] lineEnds) {
    // A null has no elements.
    for (int i = 0; i < rows; i++) {
      lineEnds[i] = Snippets.write(terminator, out, write(i, out, lineEnds[i]));
    }
  }
}
