package dev.rowmill.internal.bind;

import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.input.InputFiles;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.io.Serializable;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A spec with the indexes of its files, as a graph of typed nodes. Each column is bound once, when
 * it is first asked for, and never changes. Only the spec and the indexes travel to a worker, which
 * binds them again. Thread-safe.
 */
public final class BoundSpec implements Serializable {
  private static final long serialVersionUID = 1;

  private final Spec spec;
  private final InputFiles files;
  private transient @Nullable Binder binder;
  private transient @Nullable Binder changing;

  public BoundSpec(Spec spec, InputFiles files) {
    this.spec = spec;
    this.files = files;
  }

  public BoundSpec(Spec spec) {
    this(spec, new InputFiles());
  }

  public Spec spec() {
    return spec;
  }

  public synchronized BoundTable table(String name) {
    return binder().scopeOf(name).boundTable();
  }

  synchronized BoundTable tableInPartitions(String name) {
    return binder().scopeOf(name).tableInPartitions();
  }

  /** This spec with one table changed. No file is indexed again. */
  public BoundSpec withTable(Table changed) {
    return new BoundSpec(spec.withTable(changed), files);
  }

  public BoundSpec withStart(Instant start) {
    return new BoundSpec(spec.withStart(start), files);
  }

  /** A mask that is null in the rows of a table which no reference could name. */
  public synchronized Node filterOf(String table) {
    return binder().scopeOf(table).filterOfReferenced();
  }

  /**
   * One fault for each column that has one of its own, hidden ones too. The base has those of its
   * changes as well.
   */
  public synchronized List<BadColumnException> faults() {
    List<BadColumnException> own = faults(binder());
    return own.isEmpty() && spec.hasChanges() && !binder().isChanging
        ? faults(changingBinder())
        : own;
  }

  private List<BadColumnException> faults(Binder checked) {
    Map<String, BadColumnException> faults = new LinkedHashMap<>();
    Consumer<Runnable> check =
        binding -> {
          try {
            binding.run();
          } catch (BadColumnException fault) {
            faults.putIfAbsent(fault.path(), fault);
          }
        };
    for (Table table : spec.tables()) {
      Scope scope = checked.scopeOf(table.name());
      table.columns().forEach(column -> check.accept(() -> scope.column(column)));
      check.accept(scope::ownFilter);
      check.accept(() -> Combination.check(scope));
      check.accept(scope::boundTable);
    }
    return List.copyOf(faults.values());
  }

  /**
   * This spec with vectors that fit the held faker texts, whose limit is far above any real one.
   */
  public BoundSpec narrowedTo(Resources resources) {
    if (resources.tables().keySet().stream().noneMatch(MappingTable::isFaked)) {
      return this;
    }
    return resources.shared(
        this,
        () -> {
          BoundSpec narrow = new BoundSpec(spec, files);
          narrow.binder = new Binder(spec, files, resources.tables());
          return narrow;
        });
  }

  /** The columns that an update of a table draws again, in their order. */
  public synchronized List<String> updatedColumns(String table) {
    return List.copyOf(changingBinder().scopeOf(table).redrawnColumns());
  }

  /** Whether changes to a table's children update it, for its totals. */
  public synchronized boolean followsChildren(String table) {
    Scope scope = changingBinder().scopeOf(table);
    scope.table.columns().forEach(scope::column);
    return scope.history().followsChildren();
  }

  /** The graph of the base knows nothing of changes, so it has another beside it. */
  private Binder changingBinder() {
    if (changing == null) {
      changing = binder().isChanging ? binder() : new Binder(spec, files, Map.of(), true);
    }
    return changing;
  }

  private Binder binder() {
    if (binder == null) {
      binder = new Binder(spec, files, Map.of());
    }
    return binder;
  }
}
