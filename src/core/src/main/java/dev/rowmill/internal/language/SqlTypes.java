package dev.rowmill.internal.language;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names that databases give types, as those of a spec. */
public final class SqlTypes {
  private static final Pattern ARGUMENTS =
      Pattern.compile(" ?\\( ?(\\d{1,9}|max) ?(?:, ?(\\d{1,9}) ?)?\\)");

  private static final Map<String, String> NAMES =
      byName(
          Map.ofEntries(
              Map.entry("boolean", "boolean, bool"),
              Map.entry(
                  "int",
                  "int, integer, int4, int2, smallint, short, tinyint, byte, mediumint, serial, serial4, smallserial, serial2"),
              Map.entry("long", "long, bigint, int8, bigserial, serial8"),
              Map.entry("float", "float, real, float4"),
              Map.entry("double", "double, double precision, float8"),
              Map.entry("decimal", "decimal, numeric, dec, number"),
              Map.entry("date", "date"),
              Map.entry(
                  "timestamp", "timestamp, timestamptz, timestamp with time zone, timestamp_ltz"),
              Map.entry("datetime", "datetime, timestamp without time zone, timestamp_ntz"),
              Map.entry("time", "time, time without time zone"),
              Map.entry(
                  "string",
                  "string, text, varchar, character varying, nvarchar, varchar2, char, character, bpchar, nchar, citext, tinytext, mediumtext, longtext"),
              Map.entry(
                  "bytes", "bytes, bytea, binary, varbinary, blob, tinyblob, mediumblob, longblob"),
              Map.entry("uuid", "uuid"),
              Map.entry("json", "json, jsonb, variant"),
              Map.entry("array", "list")));

  private static final Map<String, Integer> SMALL_INTEGERS =
      Map.of(
          "tinyint",
          127,
          "byte",
          127,
          "int2",
          32_767,
          "smallint",
          32_767,
          "short",
          32_767,
          "smallserial",
          32_767,
          "serial2",
          32_767,
          "mediumint",
          8_388_607);

  /**
   * One type.
   *
   * @param name as it was written, in lower case and without its numbers
   * @param word the spec's word for it, or json
   * @param size its first number: a length or a precision; or 0
   */
  public record SqlType(String name, String word, int size, int scale) {
    /** That of an integer which is narrower than its word's. */
    public Optional<Integer> greatest() {
      return Optional.ofNullable(SMALL_INTEGERS.get(name));
    }

    public boolean isSerial() {
      return name.contains("serial");
    }

    /** Whether every value has the length; 1, if none is given. */
    public boolean isPadded() {
      return List.of("char", "character", "nchar").contains(name)
          || (size > 0 && List.of("bpchar", "binary").contains(name));
    }
  }

  private SqlTypes() {}

  public static Optional<SqlType> parse(String text) {
    String lower = text.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    Matcher numbers = ARGUMENTS.matcher(lower);
    boolean hasNumbers = numbers.find() && !numbers.group(1).equals("max");
    int size = hasNumbers ? Integer.parseInt(numbers.group(1)) : 0;
    int scale = hasNumbers && numbers.group(2) != null ? Integer.parseInt(numbers.group(2)) : 0;
    String name = numbers.replaceFirst("");
    return Optional.ofNullable(NAMES.get(name)).map(word -> new SqlType(name, word, size, scale));
  }

  private static Map<String, String> byName(Map<String, String> namesByWord) {
    Map<String, String> words = new HashMap<>();
    namesByWord.forEach(
        (word, names) -> Stream.of(names.split(", ")).forEach(name -> words.put(name, word)));
    return Map.copyOf(words);
  }
}
