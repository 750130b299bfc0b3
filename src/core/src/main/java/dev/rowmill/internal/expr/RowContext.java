package dev.rowmill.internal.expr;

import dev.rowmill.internal.graph.Fold;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.random.RandomBits;
import java.util.List;

/** What an expression can see from its row. */
public interface RowContext {
  /**
   * A row's children.
   *
   * @param table their table's name
   * @param kept null in the rows that their table leaves out
   * @param row what each of them sees
   */
  record Children(String table, Fold.Stretches rows, Node kept, RowContext row) {}

  /** The column that a name or a path leads to. */
  Node column(String path, boolean caseCounts);

  /** The bits of this expression, and of no other. */
  RandomBits bits();

  /** The number of the table's row, from 0. */
  Node rowNumber();

  /** The batch of changes in which the row was last written; 0 for the base. */
  Node lastBatch();

  /**
   * The rows of the row's parent up to itself, or those of a table that has none. {@code who} needs
   * them.
   */
  Fold.Stretches siblings(String who);

  /** The children whose table one of the paths starts with. */
  Children children(String who, List<String> paths);
}
