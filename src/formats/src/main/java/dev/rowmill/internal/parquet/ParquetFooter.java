package dev.rowmill.internal.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.internal.encode.SparkMetadata;
import dev.rowmill.internal.plan.Version;
import dev.rowmill.internal.table.SchemaField;
import dev.rowmill.internal.text.JsonCells;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/**
 * The end of a file. A block's note is its row groups, with offsets from the block's own start, and
 * then their page index.
 */
public final class ParquetFooter {
  /**
   * Spark refuses a file with a uuid or a time of day unless this entry tells it to read bytes or a
   * long.
   */
  private static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";

  private ParquetFooter() {}

  public static byte[] magic() {
    return "PAR1".getBytes(US_ASCII);
  }

  static byte[] note(List<RowGroup> groups, ByteBuilder pageIndex) throws IOException {
    ByteBuilder note = new ByteBuilder();
    Util.writeFileMetaData(new FileMetaData(1, List.of(), 0, groups), note);
    note.write(pageIndex.array(), 0, pageIndex.size());
    return note.toBytes();
  }

  public static byte[] of(Map<String, Vector> columns, BlockLog blocks, boolean hasFieldIds) {
    ParquetSchema schema = new ParquetSchema(columns);
    if (hasFieldIds) {
      Iterator<SchemaField> fields =
          SchemaField.flattened(SchemaField.of(columns)).toList().iterator();
      schema.elements().stream()
          .skip(1)
          .filter(element -> element.getRepetition_type() != FieldRepetitionType.REPEATED)
          .forEachOrdered(element -> element.setField_id(fields.next().id()));
    }
    ByteBuilder out = new ByteBuilder();
    try {
      List<RowGroup> groups = new ArrayList<>();
      for (Map.Entry<Long, byte[]> block : blocks.notes().entrySet()) {
        InputStream note = new ByteArrayInputStream(block.getValue());
        for (RowGroup group : Util.readFileMetaData(note).getRow_groups()) {
          groups.add(movedTo(block.getKey(), group));
          PageIndex.copy(note, group.getColumns(), out, blocks.bytes());
        }
      }
      FileMetaData file =
          new FileMetaData(1, schema.elements(), blocks.rows(), groups)
              // Readers distrust the statistics of a writer whose name they cannot parse.
              .setCreated_by("rowmill version " + Version.current() + " (build 0)")
              .setColumn_orders(
                  Collections.nCopies(
                      schema.leaves().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
      file.addToKey_value_metadata(
          new KeyValue(SparkMetadata.VERSION_KEY).setValue(SparkMetadata.VERSION));
      if (schema.leaves().stream()
          .anyMatch(leaf -> leaf.type().kind() == Kind.UUID || leaf.type().kind() == Kind.TIME)) {
        file.addToKey_value_metadata(new KeyValue(SPARK_SCHEMA).setValue(sparkType(columns)));
      }
      int start = out.size();
      Util.writeFileMetaData(file, out);
      out.writeInt(out.size() - start);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.write(magic());
    return out.toBytes();
  }

  private static RowGroup movedTo(long offset, RowGroup group) {
    for (ColumnChunk chunk : group.getColumns()) {
      ColumnMetaData column = chunk.getMeta_data();
      column.setData_page_offset(offset + column.getData_page_offset());
      if (column.isSetDictionary_page_offset()) {
        column.setDictionary_page_offset(offset + column.getDictionary_page_offset());
      }
    }
    return group.setFile_offset(offset + group.getFile_offset());
  }

  private static String sparkType(Map<String, Vector> fields) {
    return fields.entrySet().stream()
        .map(field ->
            "{\"name\":"
                + JsonCells.quote(field.getKey())
                + ",\"type\":"
                + sparkType(field.getValue())
                + ",\"nullable\":"
                + field.getValue().isNullable()
                + ",\"metadata\":{}}")
        .collect(Collectors.joining(",", "{\"type\":\"struct\",\"fields\":[", "]}"));
  }

  private static String sparkType(Vector vector) {
    if (vector instanceof StructVector struct) {
      return sparkType(struct.fields());
    }
    if (vector instanceof ListVector list) {
      Vector keys = list.keys();
      return keys == null
          ? "{\"type\":\"array\",\"elementType\":"
              + sparkType(list.elements())
              + ",\"containsNull\":"
              + list.elements().isNullable()
              + "}"
          : "{\"type\":\"map\",\"keyType\":"
              + sparkType(keys)
              + ",\"valueType\":"
              + sparkType(list.elements())
              + ",\"valueContainsNull\":"
              + list.elements().isNullable()
              + "}";
    }
    ScalarType type = ((ScalarVector) vector).type();
    return JsonCells.quote(
        switch (type.kind()) {
          case INT -> "integer";
          case BYTES, UUID -> "binary";
          case DATETIME -> "timestamp_ntz";
          case TIME -> "long";
          default -> type.toString();
        });
  }
}
