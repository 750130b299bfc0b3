package dev.rowmill.cli;

import dev.rowmill.spec.Spec;
import dev.rowmill.spec.View;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose among a spec's base, its batches of changes, and its tables after some. */
final class ChangeOptions {
  @Option(
      names = "--batch",
      paramLabel = "N|FROM:TO",
      converter = Converters.Batches.class,
      description = "The changes of that batch, counted from 1; or with 1:8, of batches 1 to 7.")
  private @Nullable View batches;

  @Option(
      names = "--as-of",
      paramLabel = "N",
      converter = Converters.AsOf.class,
      description = "The tables after that many batches of changes.")
  private @Nullable View asOf;

  @Option(
      names = "--envelope",
      paramLabel = "NAME",
      converter = Converters.Envelope.class,
      completionCandidates = Converters.Envelope.class,
      description = "debezium: each row as JSON with before, after, source and op.")
  private @Nullable String envelope;

  /** The flags win over what the spec says. */
  View view(View ofSpec) {
    BaseCommand.refuseIf(
        batches != null && asOf != null,
        "--batch gives changes and --as-of the tables after them; keep one");
    View rows = batches != null ? batches : asOf != null ? asOf : ofSpec;
    return envelope != null || ofSpec.isDebezium() ? rows.inDebezium() : rows;
  }

  /** Refuses batches of a spec that has none. */
  Spec apply(Spec spec) {
    View view = view(spec.view());
    BaseCommand.refuseIf(
        view.last() > 0 && !spec.hasChanges(),
        (view.isChanges() ? "--batch" : "--as-of")
            + " needs a spec with changes, as in changes: {insert: 1%, update: 4%, delete: 0.5%} in a table");
    return spec.withView(view);
  }
}
