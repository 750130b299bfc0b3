package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.join.Answers;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.mapping.MappingTable;
import java.io.IOException;
import java.util.Map;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** Generates a part from its answers. */
abstract class JoinedPartFn<OutputT>
    extends DoFn<KV<Integer, Iterable<KV<Integer, byte[]>>>, OutputT> {
  private static final long serialVersionUID = 1;

  private final JoinLayout layout;
  private transient @Nullable Answers answers;

  JoinedPartFn(JoinLayout layout) {
    this.layout = layout;
  }

  /** The lookups are the same ones on each call, and hold this part's answers. */
  abstract void generate(int part, Map<MappingTable, Lookup> lookups, ProcessContext context)
      throws IOException;

  @ProcessElement
  public void process(ProcessContext context) throws IOException {
    if (answers == null) {
      answers = new Answers(layout);
    }
    try {
      for (KV<Integer, byte[]> answer : context.element().getValue()) {
        answers.add(answer.getKey(), answer.getValue());
      }
      generate(context.element().getKey(), answers.lookups(), context);
    } finally {
      answers.clear();
    }
  }
}
