package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.work.Shuffle;
import dev.rowmill.internal.work.Work;
import java.io.IOException;
import java.util.BitSet;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Runs the scans of a shuffle, and gives each task's number with all that was sent to it. */
final class ShuffleRows
    extends PTransform<PCollection<?>, PCollection<KV<Integer, Iterable<byte[]>>>> {
  private static final long serialVersionUID = 1;

  private final Work<?, ?> work;
  private final MappingSideInput held;

  ShuffleRows(Work<?, ?> work, MappingSideInput held) {
    this.work = work;
    this.held = held;
  }

  @Override
  public PCollection<KV<Integer, Iterable<byte[]>>> expand(PCollection<?> started) {
    RunnerLimits limits = new RunnerLimits(started.getPipeline().getOptions());
    Shuffle shuffle = work.shuffle().orElseThrow();
    if (limits.isDirect()) {
      shuffle.checkFitsHeap("on DirectRunner");
    }
    return started
        .apply("Finished", ParDo.of(new FinishedFn(work)))
        .apply("Scans", ParDo.of(new ScansFn(shuffle, held, limits)).withSideInputs(held.views()))
        .setCoder(KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of()))
        .apply("ByTask", GroupByKey.create());
  }

  /** Outputs a bit for each task that is finished already. */
  static final class FinishedFn extends DoFn<Object, byte[]> {
    private static final long serialVersionUID = 1;

    private final Work<?, ?> work;

    FinishedFn(Work<?, ?> work) {
      this.work = work;
    }

    @ProcessElement
    public void process(OutputReceiver<byte[]> out) throws IOException {
      out.output(work.finishedTasks().toByteArray());
    }
  }

  static final class ScansFn extends NumberedFn<KV<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final Shuffle shuffle;
    private final MappingSideInput held;
    private final RowCounters counters = new RowCounters();
    private transient Shuffle.@Nullable Scanner scanner;

    ScansFn(Shuffle shuffle, MappingSideInput held, RunnerLimits limits) {
      super(new int[] {shuffle.scans()}, limits);
      this.shuffle = shuffle;
      this.held = held;
    }

    @Override
    void run(int group, int scan, ProcessContext context) {
      if (scanner == null) {
        scanner = shuffle.newScanner(held.resources(context));
      }
      scanner.scan(
          scan,
          BitSet.valueOf(context.element()),
          (task, bytes) -> context.output(KV.of(task, counters.shuffled(bytes))));
    }
  }
}
