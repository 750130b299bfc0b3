package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.folder.FolderRun;
import dev.rowmill.internal.folder.Plan;
import dev.rowmill.internal.folder.Tally;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.plan.Division;
import dev.rowmill.internal.write.EncoderMemory;
import dev.rowmill.internal.write.RangeEncoder;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import org.apache.beam.sdk.transforms.DoFn;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Generates, encodes and stages parts for one DoFn. Rows never enter the runner, which would cost
 * more than making them: only the numbers of finished parts do, under one key.
 */
final class PartWriter implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger(PartWriter.class);

  private final FolderRun run;
  private final MappingSideInput held;
  private final RowCounters counters = new RowCounters();
  private transient int share;
  private transient @Nullable RangeEncoder encoder;

  PartWriter(FolderRun run, MappingSideInput held) {
    this.run = run;
    this.held = held;
  }

  void write(int number, Map<MappingTable, Lookup> joined, DoFn<?, ?>.ProcessContext context)
      throws IOException {
    try (EncoderMemory memory = new EncoderMemory(run.plan().format())) {
      writePart(number, joined, context);
      encoder = memory.isAmple() ? encoder : null;
    }
  }

  private void writePart(
      int number, Map<MappingTable, Lookup> joined, DoFn<?, ?>.ProcessContext context)
      throws IOException {
    Plan plan = run.plan();
    Division.Part part = plan.division().part(number);
    if (encoder == null || share != part.share()) {
      share = part.share();
      encoder =
          new RangeEncoder(
              new TableGenerator(
                  plan.division().selection(share),
                  held.resources(context),
                  joined,
                  run.plainCopies()),
              plan.format());
    }
    Tally written = run.writePart(number, encoder);
    counters.addRows(written.rows());
    counters.addBytes(written.bytes());
    LOG.info("Wrote {}", plan.partName(share, part.index()));
  }
}
