package dev.rowmill.parquet;

import dev.rowmill.batch.ListVector;
import dev.rowmill.batch.StructVector;
import dev.rowmill.batch.Vector;
import dev.rowmill.batch.Words;
import dev.rowmill.encode.ByteBuilder;
import java.util.List;

/**
 * A page's repetition and definition levels for one leaf, as in Dremel, and the cells of a batch
 * that hold its values.
 */
final class Levels {
  private final Vector[] vectors;
  private final int maxRepetition;
  private final int maxDefinition;
  private final Ints repetitions;
  private final Ints definitions;
  private final Ints cells = new Ints();
  private int count;

  Levels(List<Vector> fromTheTop, Buffers buffers) {
    repetitions = buffers.ints();
    definitions = buffers.ints();
    vectors = fromTheTop.toArray(new Vector[0]);
    maxRepetition = (int) fromTheTop.stream().filter(ListVector.class::isInstance).count();
    maxDefinition = maxRepetition + (int) fromTheTop.stream().filter(Vector::isNullable).count();
  }

  /**
   * Adds the levels of a batch's rows, and returns the indexes of the leaf's cells that have a
   * value.
   */
  Ints add(int rows) {
    cells.setSize(0);
    if (vectors.length > 1) {
      for (int row = 0; row < rows; row++) {
        visit(0, row, 0, 0, 0);
      }
      return cells;
    }
    byte[] present = vectors[0].present();
    int[] indexes = cells.reserve(rows);
    int found = 0;
    for (int row = 0; row < rows; row++) {
      indexes[found] = row;
      found -= present[row];
    }
    cells.setSize(found);
    if (maxDefinition > 0) {
      int[] levels = definitions.reserve(rows);
      for (int row = 0; row < rows; row++) {
        levels[count + row] = -present[row];
      }
      definitions.setSize(count + rows);
    }
    count += rows;
    return cells;
  }

  /** Writes the page's levels, starts the next page, and returns how many entries there were. */
  int writeTo(ByteBuilder page) {
    write(repetitions, maxRepetition, page);
    write(definitions, maxDefinition, page);
    int entries = count;
    count = 0;
    return entries;
  }

  private void visit(int depth, int index, int lists, int repetition, int definition) {
    Vector vector = vectors[depth];
    boolean present = vector.present()[index] != 0;
    definition += present && vector.isNullable() ? 1 : 0;
    if (present && vector instanceof StructVector) {
      visit(depth + 1, index, lists, repetition, definition);
    } else if (present
        && vector instanceof ListVector list
        && list.offsets()[index + 1] > list.offsets()[index]) {
      for (int first = list.offsets()[index], element = first;
          element < list.offsets()[index + 1];
          element++) {
        visit(
            depth + 1,
            element,
            lists + 1,
            element == first ? repetition : lists + 1,
            definition + 1);
      }
    } else {
      repetitions.add(repetition);
      definitions.add(definition);
      count++;
      if (present && depth == vectors.length - 1) {
        cells.add(index);
      }
    }
  }

  private static void write(Ints levels, int greatest, ByteBuilder page) {
    if (greatest > 0) {
      int lengthAt = page.size();
      page.writeInt(0);
      levels.writeRun(Ints.bitsFor(greatest), page);
      Words.putInt(page.array(), lengthAt, page.size() - lengthAt - Integer.BYTES);
    }
    levels.setSize(0);
  }
}
