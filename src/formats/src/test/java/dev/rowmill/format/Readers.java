package dev.rowmill.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.write.FileEncoder;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.Kind;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.avro.Conversions;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.duckdb.DuckDBStruct;

/**
 * Reads files with other people's readers, into values that compare with a batch's once both are
 * made {@link #plain}.
 */
final class Readers {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Readers() {}

  /** Each value behind the name of its class, so that types are compared too. */
  static Object plain(Object value) {
    try {
      if (value instanceof Array array) {
        return plain(Arrays.asList((Object[]) array.getArray()));
      }
      if (value instanceof DuckDBStruct struct) {
        return plain(struct.getMap());
      }
      if (value instanceof Blob blob) {
        return plain(blob.getBinaryStream().readAllBytes());
      }
    } catch (SQLException | IOException e) {
      throw new AssertionError(e);
    }
    if (value instanceof GenericRecord record) {
      Map<String, Object> fields = new HashMap<>();
      record
          .getSchema()
          .getFields()
          .forEach(field -> fields.put(field.name(), record.get(field.pos())));
      return plain(fields);
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, Object> sorted = new TreeMap<>();
      map.forEach((key, element) -> sorted.put(key.toString(), plain(element)));
      return sorted;
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Readers::plain).toList();
    }
    if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return plain(bytes);
    }
    if (value instanceof byte[] bytes) {
      return "bytes " + HexFormat.of().formatHex(bytes);
    }
    Object own =
        value instanceof OffsetDateTime time
            ? time.toInstant()
            : value instanceof Timestamp local
                ? local.toLocalDateTime()
                : value instanceof CharSequence ? value.toString() : value;
    return own == null ? "null" : own.getClass().getSimpleName() + " " + own;
  }

  static List<List<Object>> query(Connection duckDb, String sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = duckDb.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          Object value = result.getObject(column);
          row.add(
              value instanceof Array
                      || value instanceof DuckDBStruct
                      || value instanceof Blob
                      || value instanceof Map
                  ? new Read(plain(value))
                  : value);
        }
        rows.add(row);
      }
    }
    return rows;
  }

  /** A value that was made plain while its result was open. */
  record Read(Object value) {}

  static List<Object> plainRows(List<? extends List<?>> rows) {
    return rows.stream()
        .<Object>map(row ->
            row.stream()
                .map(value -> value instanceof Read read ? read.value() : plain(value))
                .toList())
        .toList();
  }

  /** A file's rows. Text has no types, so the columns say how to read it. */
  static List<List<Object>> read(
      Connection duckDb, Format format, Path file, Map<String, Vector> columns)
      throws IOException, SQLException {
    if (format instanceof Arrow arrow) {
      return ArrowReader.read(file, arrow.isStream());
    }
    if (format instanceof Avro) {
      return avro(file);
    }
    if (format instanceof Parquet) {
      assertThat(
              query(duckDb, "DESCRIBE FROM read_parquet('" + file + "')").stream()
                  .map(row -> row.get(0)))
          .containsExactlyElementsOf(columns.keySet());
      return query(duckDb, "FROM read_parquet('" + file + "')");
    }
    // DuckDB takes the codec from the file's name.
    if ((format instanceof Compressed zipped ? zipped.text() : format) instanceof JsonLines) {
      return query(duckDb, "SELECT json::VARCHAR FROM read_ndjson_objects('" + file + "')").stream()
          .<List<Object>>map(line ->
              new ArrayList<>(
                  ((Map<?, ?>) fromText((String) line.get(0), new StructVector(columns, 1)))
                      .values()))
          .toList();
    }
    Csv csv = (Csv) (format instanceof Compressed zipped ? zipped.text() : format);
    List<Vector> vectors = List.copyOf(columns.values());
    String types =
        IntStream.range(0, vectors.size())
            .mapToObj(i -> "c" + i + ": 'VARCHAR'")
            .collect(Collectors.joining(", "));
    List<List<Object>> lines =
        query(
            duckDb,
            "FROM read_csv('%s', auto_detect = false, header = false, new_line = '\\n', delim = '%s', nullstr = '%s', allow_quoted_nulls = false, quote = '\"', escape = '\"', columns = {%s})"
                .formatted(file, csv.separator(), csv.nullText(), types));
    if (csv.hasHeader()) {
      assertThat(lines.remove(0)).containsExactlyElementsOf(columns.keySet());
    }
    return lines.stream()
        .map(line ->
            IntStream.range(0, vectors.size())
                .mapToObj(i -> fromText((String) line.get(i), vectors.get(i)))
                .toList())
        .toList();
  }

  /** Writes a new file in the folder, named as a part would be. */
  static Path write(Path folder, Format format, TableGenerator table) throws IOException {
    Path file = Files.createTempFile(folder, "part", format.extension());
    FormatSettings.of(format).check(table.slice());
    try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
      FileEncoder.writeStream(List.of(table), FormatSettings.of(format), 3, ByteSink.to(out));
    }
    return file;
  }

  static List<List<Object>> avro(Path file) throws IOException {
    GenericData data = new GenericData();
    List.of(
            new Conversions.DecimalConversion(),
            new Conversions.UUIDConversion(),
            new TimeConversions.DateConversion(),
            new TimeConversions.LocalTimestampMicrosConversion(),
            new TimeConversions.TimeMicrosConversion(),
            new TimeConversions.TimestampMicrosConversion())
        .forEach(data::addLogicalTypeConversion);
    List<List<Object>> rows = new ArrayList<>();
    try (DataFileReader<GenericRecord> records =
        new DataFileReader<>(file.toFile(), new GenericDatumReader<>(null, null, data))) {
      records.forEach(record ->
          rows.add(
              record.getSchema().getFields().stream()
                  .map(field -> record.get(field.pos()))
                  .toList()));
    }
    return rows;
  }

  /** Text has no types, so the vector says how to read it. */
  static Object fromText(String text, Vector like) {
    if (text == null) {
      return null;
    }
    if (!(like instanceof ScalarVector scalars)) {
      try {
        return fromJson(JSON.readTree(text), like);
      } catch (IOException e) {
        throw new AssertionError(text, e);
      }
    }
    return switch (scalars.type().kind()) {
      case BOOLEAN -> Map.of("true", true, "false", false).get(text);
      case INT -> Integer.valueOf(text);
      case LONG -> Long.valueOf(text);
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case DECIMAL -> new BigDecimal(text).setScale(scalars.type().scale());
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP -> Instant.parse(text);
      case DATETIME -> LocalDateTime.parse(text);
      case TIME -> LocalTime.parse(text);
      case STRING -> text;
      case BYTES -> HexFormat.of().parseHex(text);
      case UUID -> UUID.fromString(text);
    };
  }

  private static Object fromJson(JsonNode node, Vector like) {
    if (node.isNull()) {
      return null;
    }
    if (like instanceof ScalarVector scalars) {
      assertThat(node.isNumber()).isEqualTo(scalars.type().kind().isNumber());
      assertThat(node.isBoolean()).isEqualTo(scalars.type().kind() == Kind.BOOLEAN);
      return fromText(node.asText(), like);
    }
    if (node.isArray()) {
      return StreamSupport.stream(node.spliterator(), false)
          .map(element -> fromJson(element, ((ListVector) like).elements()))
          .toList();
    }
    Map<String, Object> map = new LinkedHashMap<>();
    node.properties()
        .forEach(entry ->
            map.put(
                entry.getKey(),
                fromJson(
                    entry.getValue(),
                    like instanceof StructVector struct
                        ? struct.fields().get(entry.getKey())
                        : ((ListVector) like).elements())));
    return map;
  }
}
