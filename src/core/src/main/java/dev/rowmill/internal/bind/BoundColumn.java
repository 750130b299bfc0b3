package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.InputLine;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.input.IndexedLines;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A column with its node in the graph.
 *
 * @param path the names of its table, of the columns around it and its own, joined by dots
 * @param keys how its rows choose, if they pick keys
 * @param sources the columns that it is made from, and those inside it
 * @param depth the most references that lead from it to a source
 */
public record BoundColumn(
    Column definition,
    String path,
    Node node,
    @Nullable Keys keys,
    List<BoundColumn> sources,
    int depth) {
  public String name() {
    return definition.name();
  }

  public Footprint footprint() {
    return new Footprint(List.of(node));
  }

  /** The input whose lines the column holds, if any. */
  public Optional<IndexedLines> lines() {
    return node instanceof InputLine line ? Optional.of(line.lines()) : Optional.empty();
  }

  /** This column, unless it holds lines. */
  BoundColumn requireText() {
    if (lines().isPresent()) {
      throw new BadRequestException(
          "the lines of " + path + " need not be text, so nothing can be made from them");
    }
    return this;
  }

  /** This column with each node of its rows replaced, as by the same at other rows. */
  BoundColumn map(UnaryOperator<Node> move) {
    return new BoundColumn(
        definition, path, move.apply(node), keys == null ? null : keys.map(move), sources, depth);
  }

  BoundColumn withKeys(@Nullable Keys others) {
    return new BoundColumn(definition, path, node, others, sources, depth);
  }

  /** The column that this one references, if it is a reference. */
  public Optional<KeySpace.Parent> parent() {
    return Optional.ofNullable(keys).map(picked -> picked.space().parent());
  }

  /**
   * The space of which each value is that of one key; empty for nested values, and with orphans.
   */
  public Optional<KeySpace> dictionary() {
    return Optional.ofNullable(keys)
        .filter(picked -> picked.matched().isEmpty() && node.shape() instanceof ScalarVector)
        .map(Keys::space);
  }

  /** The column that holds the values in the first place, behind any references. */
  public BoundColumn origin() {
    return parent().map(parent -> parent.column().origin()).orElse(this);
  }
}
