package dev.rowmill.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Turns batches into Beam rows for one DoFn. */
final class RowEmitter implements Serializable {
  private static final long serialVersionUID = 1;

  private final TableSlice slice;
  private final Schema schema;
  private final MappingSideInput held;
  private final boolean[] hasStructs;
  private final RowCounters counters = new RowCounters();
  private transient @Nullable TableGenerator generator;
  private transient @Nullable Batch batch;
  private transient long @Nullable [] clock;

  RowEmitter(TableSlice slice, Schema schema, MappingSideInput held) {
    this.slice = slice;
    this.schema = schema;
    this.held = held;
    hasStructs = new boolean[schema.getFieldCount()];
    for (int i = 0; i < hasStructs.length; i++) {
      hasStructs[i] = hasStructs(schema.getField(i).getType());
    }
  }

  void emit(RowRange rows, Map<MappingTable, Lookup> joined, DoFn<?, Row>.ProcessContext context)
      throws IOException {
    emit(rows, joined, context.timestamp(), context);
  }

  /** Each row has its clock's time, or else that one. */
  void emit(
      RowRange rows,
      Map<MappingTable, Lookup> joined,
      Instant time,
      DoFn<?, Row>.ProcessContext context)
      throws IOException {
    if (generator == null || batch == null) {
      generator = new TableGenerator(slice, held.resources(context), joined, Map.of());
      batch = generator.newBatch();
      Node node = generator.slice().table().clock();
      clock = node == null ? null : ((NumberVector) batch.add(node)).unscaled();
    }
    Vector[] vectors = batch.vectors().toArray(new Vector[0]);
    for (long row = rows.from(); row < rows.to(); row = batch.end()) {
      int count = batch.fill(row, rows.to());
      counters.addRows(count);
      for (int i = 0; i < count; i++) {
        @Nullable Object[] values = new Object[vectors.length];
        for (int column = 0; column < vectors.length; column++) {
          Object value = vectors[column].get(i);
          values[column] =
              hasStructs[column] ? withRows(value, schema.getField(column).getType()) : value;
        }
        // The values fit the schema by construction, so they need none of the builder's checks.
        context.outputWithTimestamp(
            Row.withSchema(schema).attachValues(values),
            clock == null ? time : Instant.ofEpochMilli(Math.floorDiv(clock[i], 1000)));
      }
    }
    generator.close();
  }

  private static boolean hasStructs(@Nullable FieldType type) {
    return type != null
        && (type.getRowSchema() != null
            || hasStructs(type.getCollectionElementType())
            || hasStructs(type.getMapValueType()));
  }

  /** A vector gives a struct as a map of its fields. */
  private static @Nullable Object withRows(@Nullable Object value, FieldType type) {
    if (value instanceof List<?> list) {
      return list.stream()
          .map(element -> withRows(element, requireNonNull(type.getCollectionElementType())))
          .toList();
    }
    if (!(value instanceof Map<?, ?> map)) {
      return value;
    }
    Schema struct = type.getRowSchema();
    if (struct != null) {
      return Row.withSchema(struct)
          .attachValues(
              struct.getFields().stream()
                  .map(field -> withRows(map.get(field.getName()), field.getType()))
                  .toArray());
    }
    Map<Object, @Nullable Object> converted = new LinkedHashMap<>();
    map.forEach((key, element) ->
        converted.put(key, withRows(element, requireNonNull(type.getMapValueType()))));
    return converted;
  }
}
