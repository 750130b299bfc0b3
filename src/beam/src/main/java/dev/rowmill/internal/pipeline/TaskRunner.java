package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.work.Work;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the tasks of some work for one DoFn. */
final class TaskRunner<P extends Serializable> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger(TaskRunner.class);

  private final Work<P, ?> work;
  private final MappingSideInput held;
  private transient Work.@Nullable Worker<P> worker;

  TaskRunner(Work<P, ?> work, MappingSideInput held) {
    this.work = work;
    this.held = held;
  }

  /** Outputs the task's result under its group. */
  void run(
      int task,
      Map<MappingTable, Lookup> joined,
      DoFn<?, KV<Integer, Serializable>>.ProcessContext context)
      throws IOException {
    output(task, worker(context).run(task, joined), context);
  }

  void runShuffled(
      int task, List<byte[]> received, DoFn<?, KV<Integer, Serializable>>.ProcessContext context)
      throws IOException {
    output(task, worker(context).runShuffled(task, received), context);
  }

  private Work.Worker<P> worker(DoFn<?, ?>.ProcessContext context) {
    if (worker == null) {
      Resources resources = held.resources(context);
      // All workers of a JVM use one copy of the work, so that its spec is bound once.
      worker = resources.shared(Work.class, () -> work).newWorker(resources, 1);
    }
    return worker;
  }

  private void output(
      int task, P result, DoFn<?, KV<Integer, Serializable>>.ProcessContext context) {
    if (result instanceof Work.Report report) {
      report.counters().forEach(RowCounters::add);
      LOG.info(report.logLine());
    }
    context.output(KV.of(work.groupOf(task), result));
  }
}
