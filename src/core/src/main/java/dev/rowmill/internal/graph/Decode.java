package dev.rowmill.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.mapping.ComputedTable;
import dev.rowmill.internal.mapping.FileTable;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.Kind;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The values of a mapping table at the frame's numbers: from a join's answers, from memory, or
 * computed.
 */
public final class Decode extends Node {
  private final MappingTable table;
  private final @Nullable Lookup entries;

  /** {@code entries} are the table's own, if they are always at hand. */
  public Decode(MappingTable table, @Nullable Lookup entries, ScalarVector shape, Traits traits) {
    super(shape, traits, List.of());
    this.table = table;
    this.entries = entries;
  }

  public MappingTable table() {
    return table;
  }

  @Override
  Vector compile(Frame frame) {
    long[] keys = frame.numbers().unscaled();
    Lookup lookup = entries != null ? entries : frame.sources().lookup(table);
    if (lookup == null && table instanceof ComputedTable computed) {
      VectorSource source = computed.source(frame.capacity());
      frame.addStep(count -> source.fill(keys, count));
      return source.vector();
    }
    ScalarVector out = frame.newVector(this);
    if (entries != null && out instanceof NumberVector && table.cardinality() <= frame.capacity()) {
      ScalarVector all = out.withCapacity((int) table.cardinality());
      entries.fill(LongStream.range(0, all.capacity()).toArray(), all.capacity(), all);
      frame.addStep(count -> out.gather(all, keys, count));
      return out;
    }
    frame.addStep(count -> requireNonNull(lookup, "a file needs a table").fill(keys, count, out));
    return out;
  }

  @Override
  void requestKeys(Frame frame) {
    Lookup request = frame.sources().joined().get(table);
    if (request != null) {
      frame.addStep(count -> request.fill(frame.numbers().unscaled(), count, scalars()));
    }
  }

  @Override
  void addTo(Footprint footprint) {
    super.addTo(footprint);
    // Other values are computed faster than any table could give them.
    if (table instanceof FileTable
        || (entries == null && (type().kind() == Kind.STRING || type().kind().isReal()))) {
      footprint.addLookups(table, 1);
    }
  }
}
