package dev.rowmill.pipeline;

import dev.rowmill.generate.TableGenerator;
import dev.rowmill.mapping.MappingTable;
import dev.rowmill.spec.Selection;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** Mapping tables as a side input: built in parallel as numbered chunks, and held once in a JVM. */
final class MappingSideInput implements Serializable {
  private static final long serialVersionUID = 1;

  /** Soft, since a worker's JVM can outlive the job and nothing says when that ends. */
  private static final Map<UUID, SoftReference<TableGenerator>> GENERATORS = new HashMap<>();

  private final UUID id = UUID.randomUUID();
  private final Selection selection;
  private final List<MappingTable> tables;
  private final @Nullable PCollectionView<Iterable<KV<Integer, byte[]>>> view;

  private MappingSideInput(
      Selection selection,
      List<MappingTable> tables,
      @Nullable PCollectionView<Iterable<KV<Integer, byte[]>>> view) {
    this.selection = selection;
    this.tables = tables;
    this.view = view;
  }

  static MappingSideInput build(PBegin begin, Selection selection, List<MappingTable> tables) {
    return new MappingSideInput(
        selection,
        tables,
        tables.isEmpty()
            ? null
            : begin
                .apply("StartMappings", Impulse.create())
                .apply("BuildMappings", ParDo.of(new BuildChunksFn(selection, tables)))
                .setCoder(KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of()))
                .apply("Mappings", View.asIterable()));
  }

  List<PCollectionView<?>> views() {
    return view == null ? List.of() : List.of(view);
  }

  /**
   * This JVM's generator. Only the first call reads the side input, which a runner may decode anew
   * each time.
   */
  TableGenerator generator(DoFn<?, ?>.ProcessContext context) {
    synchronized (GENERATORS) {
      SoftReference<TableGenerator> held = GENERATORS.get(id);
      TableGenerator generator = held == null ? null : held.get();
      if (generator == null) {
        generator =
            new TableGenerator(
                selection, view == null ? Map.of() : assemble(context.sideInput(view)));
        GENERATORS.values().removeIf(reference -> reference.get() == null);
        GENERATORS.put(id, new SoftReference<>(generator));
      }
      return generator;
    }
  }

  private Map<MappingTable, byte[][]> assemble(Iterable<KV<Integer, byte[]>> numbered) {
    byte[][] chunks = new byte[chunkCount(tables)][];
    numbered.forEach(chunk -> chunks[chunk.getKey()] = chunk.getValue());
    Map<MappingTable, byte[][]> assembled = new HashMap<>();
    int first = 0;
    for (MappingTable table : tables) {
      assembled.put(table, Arrays.copyOfRange(chunks, first, first + table.chunkCount()));
      first += table.chunkCount();
    }
    return assembled;
  }

  private static int chunkCount(List<MappingTable> tables) {
    return tables.stream().mapToInt(MappingTable::chunkCount).sum();
  }

  /** Builds chunks, which are numbered through all the tables in turn. */
  static final class BuildChunksFn extends RangeFn<byte[], KV<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final Selection selection;
    private final List<MappingTable> tables;

    BuildChunksFn(Selection selection, List<MappingTable> tables) {
      super(SINGLE_UNITS);
      this.selection = selection;
      this.tables = tables;
    }

    @GetInitialRestriction
    public OffsetRange chunks() {
      return new OffsetRange(0, chunkCount(tables));
    }

    @ProcessElement
    public void process(
        RestrictionTracker<OffsetRange, Long> tracker, OutputReceiver<KV<Integer, byte[]>> out) {
      for (long number = tracker.currentRestriction().getFrom();
          tracker.tryClaim(number);
          number++) {
        out.output(KV.of((int) number, build((int) number)));
      }
    }

    private byte[] build(int number) {
      int table = 0;
      while (number >= tables.get(table).chunkCount()) {
        number -= tables.get(table++).chunkCount();
      }
      return new TableGenerator(selection).buildChunk(tables.get(table), number);
    }
  }
}
