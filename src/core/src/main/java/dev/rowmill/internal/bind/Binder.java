package dev.rowmill.internal.bind;

import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.expr.Calls;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.input.InputFiles;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What the scopes of one spec share while its columns are bound. Not thread-safe. */
final class Binder {
  /** Twice the manual's limit of a chain, since nested columns and unique lists count here too. */
  private static final int MAX_DEPTH = 200;

  final Spec spec;
  final InputFiles files;
  final Map<MappingTable, ? extends Lookup> held;

  /** Whether the graph tells the batches of changes apart. That of the base need not. */
  final boolean isChanging;

  /** The operators so far, for {@link Calls}. */
  final Map<List<Object>, Node> calls = new HashMap<>();

  /** The samplers so far, by their distribution and keys, since columns can share one. */
  final Map<List<Object>, KeySampler> samplers = new HashMap<>();

  final IdentityHashMap<Domain.Listed, Node> lists = new IdentityHashMap<>();

  private final Map<String, Scope> tables = new HashMap<>();

  /** The paths of the columns that are being bound, the outermost first. */
  private final List<String> underWay = new ArrayList<>();

  Binder(Spec spec, InputFiles files, Map<MappingTable, ? extends Lookup> held) {
    this(spec, files, held, !spec.view().equals(View.BASE));
  }

  Binder(
      Spec spec, InputFiles files, Map<MappingTable, ? extends Lookup> held, boolean isChanging) {
    this.isChanging = isChanging;
    this.spec = spec;
    this.files = files;
    this.held = held;
  }

  Scope scopeOf(String table) {
    return tables.computeIfAbsent(table, unused -> new Scope(this, spec.table(table)));
  }

  /** The rows that a table has had by the last batch. */
  long rowsOf(Table table) {
    return scopeOf(table.name()).history().history.rows();
  }

  /** Binds a column, or a part of one, and puts its path on a refusal that has none yet. */
  <T> T binding(String path, Supplier<T> binder) {
    int earlier = underWay.indexOf(path);
    if (earlier >= 0) {
      // Named by its first column, so that it is one fault from wherever it is reached.
      List<String> cycle = new ArrayList<>(underWay.subList(earlier, underWay.size()));
      Collections.rotate(cycle, -cycle.indexOf(Collections.min(cycle)));
      throw new BadColumnException(
          cycle.get(0),
          "it depends on itself, in the cycle "
              + String.join(" -> ", cycle)
              + " -> "
              + cycle.get(0));
    }
    underWay.add(path);
    try {
      checkDepth(underWay.get(0), underWay.size());
      return binder.get();
    } catch (BadRequestException e) {
      throw e instanceof BadColumnException
          ? e
          : new BadColumnException(path, String.valueOf(e.getMessage()));
    } finally {
      underWay.remove(underWay.size() - 1);
    }
  }

  static void checkDepth(String path, int depth) {
    if (depth > MAX_DEPTH) {
      throw new BadColumnException(
          path, "it is made from a chain of more than " + MAX_DEPTH / 2 + " other columns");
    }
  }
}
