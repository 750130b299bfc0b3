package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Fields;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Reference;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Values;
import dev.rowmill.spec.View;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The columns that tell of a change: those before the row in a batch, and Debezium's envelope
 * around it.
 *
 * @param operations as {@link RowHistory#operations} gives them, and 0 for a row that is only read
 */
record ChangeColumns(Scope scope, Node operations, Node batches) {
  private static final long MILLIS_PER_BATCH = 1000;

  Map<String, BoundColumn> header() {
    View view = scope.binder.spec.view();
    Node zeroBased =
        Call.keys(
            Traits.NONE,
            List.of(operations),
            (in, out, count) -> {
              for (int i = 0; i < count; i++) {
                out[i] = Math.max(0, (int) in[0][i] - 1);
              }
            });
    Map<String, Node> columns = new LinkedHashMap<>();
    columns.put(View.OP, oneOf(zeroBased, "insert", "update", "delete"));
    columns.put(View.BATCH, ofBatch(ScalarType.INT, 0, 1, view.last()));
    return bound(columns);
  }

  /** Batch n happens n seconds after the spec's start, or after 1970. */
  Map<String, BoundColumn> envelope(Node before, Node after) {
    Spec spec = scope.binder.spec;
    Instant start = Objects.requireNonNullElse(spec.start(), Instant.EPOCH);
    Node millis =
        ofBatch(ScalarType.LONG, start.toEpochMilli(), MILLIS_PER_BATCH, spec.view().last());
    Map<String, Node> source = new LinkedHashMap<>();
    source.put("version", constant("1"));
    source.put("connector", constant("rowmill"));
    source.put("name", constant("rowmill"));
    source.put("ts_ms", millis);
    source.put("snapshot", constant(String.valueOf(!spec.view().isChanges())));
    source.put("db", constant("rowmill"));
    source.put("table", constant(scope.table.name()));
    source.put("txId", ofBatch(ScalarType.LONG, 0, 1, spec.view().last()));
    Map<String, Node> event = new LinkedHashMap<>();
    event.put(
        "before",
        Mask.of(
            before,
            List.of(Mask.where(operations, 1L << RowHistory.UPDATE | 1L << RowHistory.DELETE))));
    event.put("after", Mask.of(after, List.of(Mask.where(operations, ~(1L << RowHistory.DELETE)))));
    event.put("source", new Fields(source));
    event.put("op", oneOf(operations, "r", "c", "u", "d"));
    event.put("ts_ms", millis);
    return bound(event);
  }

  private Node ofBatch(ScalarType type, long origin, long step, int last) {
    return new Call(
        new NumberVector(type, 0, origin, origin + last * step, 0),
        Traits.SORTED,
        List.of(batches),
        (frame, out) -> {
          long[] own = frame.longs(batches);
          return count -> {
            for (int i = 0; i < count; i++) {
              ((NumberVector) out).unscaled()[i] = origin + own[i] * step;
            }
          };
        });
  }

  private Node constant(String text) {
    return oneOf(Call.constant(0), text);
  }

  private Node oneOf(Node keys, String... texts) {
    Domain.Listed list = new Domain.Listed(ScalarType.STRING, List.of(texts));
    return new Reference(
        keys, texts.length, new KeySpaces(scope, definition(View.OP), false).decode(list));
  }

  private Map<String, BoundColumn> bound(Map<String, Node> nodes) {
    Map<String, BoundColumn> columns = new LinkedHashMap<>();
    nodes.forEach((name, node) ->
        columns.put(
            name,
            new BoundColumn(
                definition(name), scope.pathOf(definition(name)), node, null, List.of(), 0)));
    return columns;
  }

  /** No spec defines these columns. A list stands in, since it makes up no text. */
  private static Column definition(String name) {
    return new Column(
        name,
        new Values.Keyed(
            new Domain.Listed(ScalarType.STRING, List.of(name)), new Distribution.Uniform()),
        0);
  }
}
