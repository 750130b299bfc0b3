package dev.rowmill.internal.bind;

import dev.rowmill.internal.graph.Node;
import dev.rowmill.spec.Distribution;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The keys that a column's rows pick. Columns that pick the same row of a parent have the same
 * node.
 *
 * @param masks null where the column is, whatever its key's value
 * @param matched with orphans, the mask of the other rows
 * @param generations how far up the ancestor is whose own row a reference means; else 0
 * @param combination the unique list that decides the keys, or {@link Combination#NONE}
 */
public record Keys(
    KeySpace space,
    Distribution distribution,
    Node node,
    List<Node> masks,
    List<Node> matched,
    int generations,
    Combination combination) {
  /** These keys with each node of their rows replaced. */
  Keys map(UnaryOperator<Node> move) {
    return new Keys(
        space,
        distribution,
        move.apply(node),
        masks.stream().map(move).toList(),
        matched.stream().map(move).toList(),
        generations,
        combination);
  }

  Keys in(KeySpace other) {
    return new Keys(other, distribution, node, masks, matched, generations, combination);
  }
}
