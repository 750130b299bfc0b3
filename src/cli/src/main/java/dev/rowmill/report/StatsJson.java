package dev.rowmill.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.rowmill.internal.stats.ColumnStats;
import dev.rowmill.internal.stats.Summary;
import dev.rowmill.internal.text.JsonCells;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.Values;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Statistics for scripts. Values are written as in JSON Lines, and a figure that is left out has no
 * key.
 */
public final class StatsJson {
  private StatsJson() {}

  public static String of(List<TableStats> tables) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeNumberField("seed", tables.get(0).slice().seed());
      json.writeObjectFieldStart("tables");
      for (TableStats table : tables) {
        json.writeObjectFieldStart(table.slice().name());
        json.writeNumberField("rows", table.rows());
        json.writeObjectFieldStart("columns");
        for (ColumnStats column : table.columns()) {
          json.writeObjectFieldStart(column.name());
          write(column, json);
          json.writeEndObject();
        }
        json.writeEndObject();
        json.writeEndObject();
      }
    }
    return text + "\n";
  }

  private static void write(ColumnStats column, JsonGenerator json) throws IOException {
    json.writeStringField("type", column.shape().type().toString());
    Summary summary = column.summary();
    if (summary != null) {
      json.writeNumberField("nulls", summary.nulls());
      for (int end = 0; end < 2; end++) {
        writeValue(
            end == 0 ? "min" : "max",
            column,
            summary.ends().isEmpty() ? null : summary.ends().get(end),
            json);
      }
    }
    if (summary == null || column.leftOut().isPresent()) {
      json.writeStringField("leftOut", column.leftOut().orElseThrow());
      return;
    }
    json.writeNumberField("distinct", summary.distinct());
    json.writeArrayFieldStart("mostFrequent");
    for (Summary.Frequent one : summary.frequent()) {
      json.writeStartObject();
      writeValue("value", column, one.value(), json);
      json.writeNumberField("count", one.count());
      json.writeEndObject();
    }
    json.writeEndArray();
    Values.Reference parent = column.reference();
    if (parent != null) {
      json.writeObjectFieldStart("reference");
      json.writeStringField("table", parent.table());
      json.writeStringField("column", parent.column());
      json.writeNumberField("joinedRows", summary.joined());
      json.writeNumberField("orphans", summary.orphans());
      json.writeNumberField("childlessParents", summary.childless());
      json.writeNumberField("largestFanOut", summary.fanOut());
      json.writeEndObject();
    }
  }

  private static void writeValue(
      String key, ColumnStats column, @Nullable String value, JsonGenerator json)
      throws IOException {
    Kind kind = column.shape().type().kind();
    json.writeFieldName(key);
    json.writeRawValue(
        value == null
            ? "null"
            : JsonCells.isBare(kind) ? column.text(value) : JsonCells.quote(column.text(value)));
  }
}
