package dev.rowmill.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeStampMicroTZVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;

/**
 * Reads a stream or a file with Arrow's own Java library. Its validation refuses every map, and a
 * decimal that uses all its digits, so that is left to pyarrow.
 */
final class ArrowReader {
  private ArrowReader() {}

  static List<List<Object>> read(Path file, boolean isStream) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (BufferAllocator memory = new RootAllocator();
        FileChannel in = FileChannel.open(file);
        var reader =
            isStream
                ? new ArrowStreamReader(in, memory, CommonsCompressionFactory.INSTANCE)
                : new ArrowFileReader(in, memory, CommonsCompressionFactory.INSTANCE)) {
      VectorSchemaRoot batch = reader.getVectorSchemaRoot();
      while (reader.loadNextBatch()) {
        IntStream.range(0, batch.getRowCount())
            .forEach(row ->
                rows.add(
                    batch.getFieldVectors().stream().map(column -> value(column, row)).toList()));
      }
    }
    return rows;
  }

  private static Object value(FieldVector vector, int i) {
    if (vector.isNull(i)) {
      return null;
    }
    return switch (vector) {
      case MapVector map -> {
        List<FieldVector> entry = map.getDataVector().getChildrenFromFields();
        Map<Object, Object> entries = new HashMap<>();
        elements(map, i)
            .forEach(at -> entries.put(value(entry.get(0), at), value(entry.get(1), at)));
        yield entries;
      }
      case ListVector list ->
          elements(list, i).mapToObj(at -> value(list.getDataVector(), at)).toList();
      case StructVector struct -> {
        Map<String, Object> fields = new HashMap<>();
        struct
            .getChildrenFromFields()
            .forEach(field -> fields.put(field.getName(), value(field, i)));
        yield fields;
      }
      case DateDayVector days -> LocalDate.ofEpochDay(days.get(i));
      case TimeStampMicroTZVector micros -> Instant.EPOCH.plus(micros.get(i), ChronoUnit.MICROS);
      case TimeMicroVector micros -> LocalTime.ofNanoOfDay(1000 * micros.get(i));
      case VarCharVector texts -> new String(texts.get(i), UTF_8);
      case FixedSizeBinaryVector uuids -> {
        ByteBuffer bytes = ByteBuffer.wrap(uuids.get(i));
        yield new UUID(bytes.getLong(), bytes.getLong());
      }
      default -> vector.getObject(i);
    };
  }

  private static IntStream elements(ListVector list, int i) {
    return IntStream.range(list.getElementStartIndex(i), list.getElementEndIndex(i));
  }
}
