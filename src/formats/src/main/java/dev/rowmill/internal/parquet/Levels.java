package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.ByteBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A page's repetition and definition levels for one leaf, as in Dremel, and the cells of a batch
 * that hold its values.
 */
final class Levels {
  private static final int SHORT_LIST = 6;

  private final List<Vector> vectors;
  private final int maxRepetition;
  private final int maxDefinition;
  private final Ints repetitions;
  private final Ints definitions;
  private final Ints everyRow = new Ints();
  private final Ints cells = new Ints();

  /** The batch's entries, down to the vector at hand; and room for those of the next. */
  private Entries entries = new Entries();

  private Entries spare = new Entries();
  private int count;

  /**
   * Each has a cell in the vector at hand, or -1 if it ended at a null or an empty list above that.
   */
  private record Entries(Ints cells, Ints repetitions, Ints definitions) {
    Entries() {
      this(new Ints(), new Ints(), new Ints());
    }

    void reset(int room) {
      for (Ints list : List.of(cells, repetitions, definitions)) {
        list.setSize(0);
        list.reserve(room);
      }
    }
  }

  Levels(List<Vector> fromTheTop, Buffers buffers) {
    repetitions = buffers.ints();
    definitions = buffers.ints();
    vectors = fromTheTop;
    maxRepetition = (int) fromTheTop.stream().filter(ListVector.class::isInstance).count();
    maxDefinition = maxRepetition + (int) fromTheTop.stream().filter(Vector::isNullable).count();
    IntStream.range(0, vectors.get(0).capacity()).forEach(everyRow::add);
  }

  /**
   * Adds the levels of a batch's rows, and returns the indexes of the leaf's cells that have a
   * value.
   */
  Ints add(int rows) {
    everyRow.setSize(rows);
    if (maxDefinition == 0) {
      count += rows;
      return everyRow;
    }
    entries.reset(rows);
    entries.cells().addAll(everyRow.array(), rows);
    Arrays.fill(entries.repetitions().array(), 0, rows, 0);
    Arrays.fill(entries.definitions().array(), 0, rows, 0);
    int lists = 0;
    for (Vector vector : vectors) {
      if (vector.isNullable()) {
        endAtNulls(vector.present());
      }
      if (vector instanceof ListVector list) {
        enter(list, ++lists);
      }
    }
    int size = entries.cells().size();
    count += size;
    repetitions.addAll(entries.repetitions().array(), maxRepetition > 0 ? size : 0);
    definitions.addAll(entries.definitions().array(), size);
    return cellsWithValues(entries.cells().array(), size);
  }

  /** Writes the page's levels, starts the next page, and returns how many entries there were. */
  int writeTo(ByteBuilder page) {
    write(repetitions, maxRepetition, page);
    write(definitions, maxDefinition, page);
    int written = count;
    count = 0;
    return written;
  }

  private void endAtNulls(byte[] present) {
    int[] indexes = entries.cells().array();
    int[] levels = entries.definitions().array();
    for (int i = 0, size = entries.cells().size(); i < size; i++) {
      int hasCell = ~indexes[i] >> 31;
      int goesOn = present[indexes[i] & hasCell] & hasCell;
      levels[i] -= goesOn;
      indexes[i] |= ~goesOn;
    }
  }

  /** Puts an entry for each element in the place of a list's own. */
  private void enter(ListVector list, int depth) {
    int[] offsets = list.offsets();
    // A short list is always given its greatest size: the end of a loop of random length is
    // mispredicted.
    int fewest = list.size().max() <= SHORT_LIST ? list.size().max() : 1;
    int size = entries.cells().size();
    spare.reset(size + list.elements().capacity() + SHORT_LIST);
    int[] indexes = spare.cells().array();
    int[] repeated = spare.repetitions().array();
    int[] defined = spare.definitions().array();
    int next = 0;
    for (int i = 0; i < size; i++) {
      int cell = entries.cells().array()[i];
      int first = cell < 0 ? 0 : offsets[cell];
      int elements = cell < 0 ? 0 : offsets[cell + 1] - first;
      int definition = entries.definitions().array()[i] + Integer.signum(elements);
      for (int element = 0, end = Math.max(1, Math.max(fewest, elements));
          element < end;
          element++) {
        indexes[next + element] = first + element;
        repeated[next + element] = depth;
        defined[next + element] = definition;
      }
      indexes[next] |= (elements - 1) >> 31;
      repeated[next] = entries.repetitions().array()[i];
      next += Math.max(1, elements);
    }
    spare.cells().setSize(next);
    Entries outer = entries;
    entries = spare;
    spare = outer;
  }

  private Ints cellsWithValues(int[] indexes, int size) {
    cells.setSize(0);
    int[] kept = cells.reserve(size);
    int found = 0;
    for (int i = 0; i < size; i++) {
      kept[found] = indexes[i];
      found += ~indexes[i] >>> 31;
    }
    cells.setSize(found);
    return cells;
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
