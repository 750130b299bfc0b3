package dev.rowmill.internal.bind;

import dev.rowmill.internal.graph.AtRows;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which rows of a table repeat an earlier one. A duplicate takes the place of the row that its
 * number would have given.
 */
public final class Duplicates {
  /** A duplicate goes back up to this many rows, and then on to the nearest that is none. */
  private static final int REACH = 10;

  private final RandomBits choices;
  private final RandomBits distances;
  private final long duplicateBelow;
  private final Node sources;
  private final Node originals;
  private final Map<Node, Node> repeated = new HashMap<>();

  Duplicates(double share, RandomBits tableBits) {
    choices = tableBits.fork("").fork("duplicates");
    distances = choices.fork("distances");
    duplicateBelow = (long) (share * 0x1p62);
    sources =
        share == 0
            ? RowNumber.NODE
            : Call.keys(
                Traits.NONE,
                List.of(RowNumber.NODE),
                (in, out, count) -> {
                  System.arraycopy(in[0], 0, out, 0, count);
                  for (int i = nextDuplicate(out, 0, count);
                      i < count;
                      i = nextDuplicate(out, i + 1, count)) {
                    out[i] =
                        originalBy(out[i] - 1 - Unsigned.multiplyHigh(distances.at(out[i]), REACH));
                  }
                });
    originals =
        share == 0
            ? RowNumber.NODE
            : Call.nulls(
                List.of(),
                (frame, out) -> {
                  long[] rows = frame.numbers().unscaled();
                  return count -> {
                    for (int i = 0; i < count; i++) {
                      out.present()[i] = (byte) (isDuplicate(rows[i]) ? 0 : -1);
                    }
                  };
                });
  }

  /** The first row that this one or any later can be, or repeat. */
  public long earliestSource(long row) {
    return duplicateBelow == 0 ? row : originalBy(row - REACH);
  }

  /** A mask that is null in the duplicates. */
  Node originals() {
    return originals;
  }

  /** A node of the table, in which each duplicate has the value of the row that it repeats. */
  Node repeat(Node node) {
    return sources.equals(RowNumber.NODE)
        ? node
        : repeated.computeIfAbsent(node, unused -> new AtRows(sources, node));
  }

  BoundColumn repeat(BoundColumn column) {
    return sources.equals(RowNumber.NODE) ? column : column.requireText().map(this::repeat);
  }

  /** A loop of its own, which the JIT unrolls. */
  private int nextDuplicate(long[] rows, int from, int count) {
    for (int i = from; i < count; i++) {
      if (isDuplicate(rows[i])) {
        return i;
      }
    }
    return count;
  }

  /** The last row up to this one that is no duplicate. */
  private long originalBy(long row) {
    long original = Math.max(0, row);
    while (isDuplicate(original)) {
      original--;
    }
    return original;
  }

  private boolean isDuplicate(long row) {
    return choices.at(row) >>> 2 < duplicateBelow && row > 0;
  }
}
