package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.join.JoinLayout;
import java.io.IOException;
import java.util.Map;
import org.apache.beam.sdk.values.KV;

/**
 * Writes those of a shard's parts that need no join. It outputs the numbers of all, so that the
 * commit always has input.
 */
final class WritePartsFn extends PartsFn<KV<Integer, Integer>> {
  private static final long serialVersionUID = 1;

  private final PartWriter writer;
  private final JoinLayout join;

  WritePartsFn(PartWriter writer, JoinLayout join, int maxSplits) {
    super(maxSplits);
    this.writer = writer;
    this.join = join;
  }

  @Override
  void process(int part, boolean finished, ProcessContext context) throws IOException {
    if (!finished && !join.isJoined(part)) {
      writer.write(part, Map.of(), context);
    }
    context.output(KV.of(0, part));
  }
}
