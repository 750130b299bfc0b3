package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import dev.rowmill.format.Format;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.FileLayout;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.TextFile;
import dev.rowmill.spec.Values;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Plans and manifests as JSON. Renaming one of their records or fields changes the stored format.
 */
public final class Json {
  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  private interface Tagged {}

  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  private interface OnOneLine {}

  private static final ObjectMapper MAPPER = newMapper();

  private Json() {}

  public static byte[] write(Object value) {
    try {
      return (MAPPER.writeValueAsString(value) + "\n").getBytes(UTF_8);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Values that were written one after another. */
  public static <T> List<T> readAll(InputStream in, Class<T> type) throws IOException {
    return MAPPER.readerFor(type).<T>readValues(in).readAll();
  }

  static JsonNode readTree(Storage storage, String file) throws IOException {
    try (InputStream in = storage.open(file)) {
      return MAPPER.readTree(in);
    } catch (JsonProcessingException e) {
      throw unreadable(file, e.getOriginalMessage());
    }
  }

  static <T> T convert(JsonNode tree, Class<T> type, String file) {
    if (!tree.isObject()) {
      throw unreadable(file, "it holds no JSON object");
    }
    try {
      return MAPPER.treeToValue(tree, type);
    } catch (JsonProcessingException e) {
      throw unreadable(file, e.getOriginalMessage());
    }
  }

  static BadRequestException unreadable(String file, String why) {
    return new BadRequestException(
        file + " is damaged or not Rowmill's (" + why.lines().findFirst().orElse("") + ")");
  }

  private static ObjectMapper newMapper() {
    JsonMapper.Builder builder =
        JsonMapper.builder()
            .addMixIn(TextFile.Chunk.class, OnOneLine.class)
            // A record's components are stored, and not what it derives from them.
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            // Else 1.50 would come back as 1.5, and the plan would differ from itself.
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .enable(SerializationFeature.INDENT_OUTPUT)
            .defaultPrettyPrinter(
                new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")))
            // Unlike Double.toString, this writer gives the same digits on every JDK.
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .enable(
                DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
                DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);
    for (Class<?> sealed :
        List.of(
            Values.class,
            Domain.class,
            Distribution.class,
            FileLayout.class,
            Growth.class,
            Format.class)) {
      builder.addMixIn(sealed, Tagged.class);
      registerKinds(builder, sealed);
    }
    return builder.build();
  }

  private static void registerKinds(JsonMapper.Builder builder, Class<?> sealed) {
    for (Class<?> kind : sealed.getPermittedSubclasses()) {
      if (kind.isSealed()) {
        registerKinds(builder, kind);
      } else {
        builder.registerSubtypes(new NamedType(kind, kind.getSimpleName()));
      }
    }
  }
}
