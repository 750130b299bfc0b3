package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.entry.EntryIndex;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.mapping.MappingTable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/**
 * Mapping tables as a side input: built in parallel as blocks of entries, and indexed once in a
 * JVM.
 */
final class MappingSideInput implements Serializable {
  private static final long serialVersionUID = 1;

  /** Blocks of about this size suit every runner. */
  private static final int BLOCK_BYTES = 4 << 20;

  private final PerJvm<Resources> resources = new PerJvm<>(Resources.class);
  private final List<MappingTable> tables;
  private final @Nullable PCollectionView<Iterable<KV<Integer, byte[]>>> view;

  private MappingSideInput(
      List<MappingTable> tables, @Nullable PCollectionView<Iterable<KV<Integer, byte[]>>> view) {
    this.tables = tables;
    this.view = view;
  }

  static MappingSideInput build(PBegin begin, List<MappingTable> tables) {
    return new MappingSideInput(
        tables,
        tables.isEmpty()
            ? null
            : begin
                .apply("StartMappings", Impulse.create())
                .apply(
                    "BuildMappings",
                    ParDo.of(
                        new BuildBlocksFn(
                            tables, new RunnerLimits(begin.getPipeline().getOptions()))))
                .setCoder(KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of()))
                .apply("Mappings", View.asIterable()));
  }

  /**
   * Tables that each JVM builds by itself, for a DoFn whose runner would else keep them in every
   * checkpoint.
   */
  static MappingSideInput builtInPlace(List<MappingTable> tables) {
    return new MappingSideInput(tables, null);
  }

  List<PCollectionView<?>> views() {
    return view == null ? List.of() : List.of(view);
  }

  /** Only a JVM's first call reads the side input, which a runner may decode anew each time. */
  Resources resources(DoFn<?, ?>.ProcessContext context) {
    return resources.get(() ->
        view == null ? Resources.holding(tables) : new Resources(index(context.sideInput(view))));
  }

  private Map<MappingTable, EntryIndex> index(Iterable<KV<Integer, byte[]>> numbered) {
    Map<Integer, List<byte[]>> blocks = new HashMap<>();
    numbered.forEach(block ->
        blocks.computeIfAbsent(block.getKey(), unused -> new ArrayList<>()).add(block.getValue()));
    Map<MappingTable, EntryIndex> indexes = new HashMap<>();
    blocks.forEach(
        (table, ofTable) -> indexes.put(tables.get(table), EntryIndex.ofWholeTable(ofTable)));
    return indexes;
  }

  /** Outputs blocks under the numbers of their tables. */
  static final class BuildBlocksFn extends NumberedFn<KV<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final List<MappingTable> tables;

    BuildBlocksFn(List<MappingTable> tables, RunnerLimits limits) {
      super(tables.stream().mapToInt(MappingTable::runs).toArray(), limits);
      this.tables = tables;
    }

    @Override
    void run(int table, int run, ProcessContext context) throws IOException {
      tables
          .get(table)
          .readBlocks(run, key -> true, BLOCK_BYTES, block -> context.output(KV.of(table, block)));
    }
  }
}
