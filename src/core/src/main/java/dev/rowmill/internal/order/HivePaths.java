package dev.rowmill.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.Vector;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The names of partitions' folders, as Hive spells them. */
public final class HivePaths {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final String ESCAPED = "\"#%'*/:=?\\{[]^\u007F";
  private static final int MAX_NAME_BYTES = 255;

  private static final DateTimeFormatter DATE_AND_TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .toFormatter(Locale.ROOT);

  private HivePaths() {}

  /** The value is one that {@link Vector#get} gives. */
  static String folder(String column, @Nullable Object value) {
    String name = escape(column) + "=" + (value == null ? NULL : escapeValue(text(value)));
    if (name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
      throw new BadRequestException(
          "a value of "
              + column
              + " makes a folder's name longer than "
              + MAX_NAME_BYTES
              + " bytes: "
              + name.substring(0, 40)
              + "...");
    }
    return name;
  }

  /** The value that a folder is named for, as {@link Vector#get} gives it. */
  public static @Nullable Object valueOf(String folder, ScalarType type) {
    String escaped = folder.substring(folder.indexOf('=') + 1);
    if (escaped.equals(NULL)) {
      return null;
    }
    String text = URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8);
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case INT -> Integer.valueOf(text);
      case LONG -> Long.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(text, DATE_AND_TIME).toInstant(ZoneOffset.UTC);
      case DATETIME -> LocalDateTime.parse(text, DATE_AND_TIME);
      case TIME -> LocalTime.parse(text);
      case UUID -> UUID.fromString(text);
      case STRING -> text;
      case FLOAT, DOUBLE, BYTES -> throw new IllegalArgumentException(type + " names no folder");
    };
  }

  private static String text(Object value) {
    if (value instanceof Instant instant) {
      return DATE_AND_TIME.format(instant.atOffset(ZoneOffset.UTC));
    }
    if (value instanceof LocalDateTime time) {
      return DATE_AND_TIME.format(time);
    }
    if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
  }

  /** A text that Hive or DuckDB would take for a null gets an escape that it does not need. */
  private static String escapeValue(String text) {
    return text.equals(NULL) || text.equalsIgnoreCase("null")
        ? code(text.charAt(0)) + text.substring(1)
        : escape(text);
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      escaped.append(next < ' ' || ESCAPED.indexOf(next) >= 0 ? code(next) : next);
    }
    return escaped.toString();
  }

  private static String code(char ascii) {
    return "%" + HexFormat.of().withUpperCase().toHexDigits((byte) ascii);
  }
}
