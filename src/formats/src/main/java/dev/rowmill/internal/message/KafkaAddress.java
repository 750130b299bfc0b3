package dev.rowmill.internal.message;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import java.io.Serializable;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where records go.
 *
 * @param servers HOST:PORT, or several with commas
 * @param topic of all tables; or empty, for each table's name
 * @param settings the producer's own, which can be secret
 */
public record KafkaAddress(String servers, String topic, Map<String, String> settings)
    implements Serializable {
  private static final String SCHEME = "kafka:";
  private static final Pattern SERVER = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+]):\\d{1,5}");
  private static final Pattern TOPIC = Pattern.compile("(?!\\.\\.?$)[\\w.-]{1,249}");

  public static boolean isAddress(String output) {
    return output.regionMatches(true, 0, SCHEME + "/", 0, SCHEME.length() + 1);
  }

  /** The message does not quote the text, which could hold a password. */
  public static KafkaAddress parse(String output, Map<String, String> settings) {
    String[] parts = output.substring(SCHEME.length()).replaceFirst("^//", "").split("/", 2);
    if (!Stream.of(parts[0].split(",", -1)).allMatch(SERVER.asMatchPredicate())) {
      throw new BadRequestException(
          "expected kafka://HOST:PORT or kafka://HOST:PORT/TOPIC; a user and password belong in --kafka-config");
    }
    return new KafkaAddress(parts[0], parts.length > 1 ? parts[1] : "", Map.copyOf(settings));
  }

  public String topicOf(String table) {
    String name = topic.isEmpty() ? table : topic;
    if (!TOPIC.matcher(name).matches()) {
      throw new BadRequestException(
          Literals.quote(name)
              + " cannot name a topic, which has up to 249 ASCII letters, digits, dots, dashes and underscores");
    }
    return name;
  }

  @Override
  public String toString() {
    return "kafka://" + servers + (topic.isEmpty() ? "" : "/" + topic);
  }
}
