package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value in a stored JSON file: a map, list, text, number or boolean. Asking it for what it lacks
 * refuses the file as damaged.
 */
record Json(Object value, String file) {
  /** Loaded only by those who read, since it takes longer than a small job. */
  private static final class Reader {
    static final ObjectMapper MAPPER =
        new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  }

  static String read(Storage storage, String file) throws IOException {
    try (InputStream in = storage.open(file, 0)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  static Json parse(String text, String file) {
    try {
      return of(Reader.MAPPER.readValue(text.getBytes(UTF_8), Object.class), file);
    } catch (IOException e) {
      throw damaged(file, String.valueOf(e.getMessage()));
    }
  }

  /** A tree as text that is the same on every JVM. */
  static String write(Object tree, boolean isPretty) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      if (isPretty) {
        json.setPrettyPrinter(
            new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")));
      }
      write(tree, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + (isPretty ? "\n" : "");
  }

  /** A map of the keys, which are separated by blanks, to these values. */
  static Map<String, Object> object(String keys, Object... values) {
    Map<String, Object> map = new LinkedHashMap<>();
    Stream.of(keys.split(" ")).forEach(key -> map.put(key, values[map.size()]));
    return map;
  }

  static BadRequestException damaged(String file, String why) {
    return new BadRequestException(
        file + " is damaged or not Rowmill's (" + why.lines().findFirst().orElse("") + ")");
  }

  boolean has(String key) {
    return as(Map.class).containsKey(key);
  }

  Json get(String key) {
    if (!has(key)) {
      throw damaged(file, "it lacks " + key);
    }
    return new Json(requireNonNull(as(Map.class).get(key)), file);
  }

  String text(String key) {
    return get(key).as(String.class);
  }

  boolean truth(String key) {
    return get(key).as(Boolean.class);
  }

  BigDecimal number(String key) {
    return new BigDecimal(get(key).as(Number.class).toString());
  }

  long count(String key) {
    return number(key).longValue();
  }

  int smallCount(String key) {
    return number(key).intValue();
  }

  <T> List<T> list(String key, Function<Json, T> reader) {
    return get(key).items(reader);
  }

  <T> List<T> items(Function<Json, T> reader) {
    return ((List<?>) as(List.class))
        .stream().map(item -> reader.apply(new Json(item, file))).toList();
  }

  <T> T as(Class<T> type) {
    if (!type.isInstance(value)) {
      throw damaged(
          file,
          "it has something else where it should have a "
              + type.getSimpleName().toLowerCase(Locale.ROOT));
    }
    return type.cast(value);
  }

  /** What a reader refuses is damage too. */
  <T> T convert(Function<Json, T> reader) {
    try {
      return reader.apply(this);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw String.valueOf(e.getMessage()).startsWith(file)
          ? e
          : damaged(file, String.valueOf(e.getMessage()));
    }
  }

  private static Json of(@Nullable Object tree, String file) {
    if (tree == null) {
      throw damaged(file, "it holds a null");
    }
    (tree instanceof Map<?, ?> map ? map.values() : tree instanceof List<?> list ? list : List.of())
        .forEach(inner -> of(inner, file));
    return new Json(tree, file);
  }

  private static void write(Object tree, JsonGenerator json) throws IOException {
    if (tree instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName((String) entry.getKey());
        write(entry.getValue(), json);
      }
      json.writeEndObject();
    } else if (tree instanceof List<?> list) {
      json.writeStartArray();
      for (Object item : list) {
        write(item, json);
      }
      json.writeEndArray();
    } else {
      json.writeObject(tree);
    }
  }
}
