package dev.rowmill.internal.kafka;

import dev.rowmill.internal.message.KafkaAddress;
import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.spec.BadRequestException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The user's settings on top of Rowmill's. No message shows a secret of theirs. */
record ProducerSettings(KafkaAddress address) {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          ProducerConfig.CLIENT_ID_CONFIG,
          "rowmill",
          ProducerConfig.BATCH_SIZE_CONFIG,
          "262144",
          ProducerConfig.LINGER_MS_CONFIG,
          "10",
          ProducerConfig.ENABLE_METRICS_PUSH_CONFIG,
          "false",
          // A full buffer then waits for a broker as long as a record does.
          ProducerConfig.MAX_BLOCK_MS_CONFIG,
          "120000");

  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i).*(password|secret|jaas|token|credential|user\\.info|\\.key$).*");

  ProducerSettings {
    if (address.settings().getOrDefault(ProducerConfig.ACKS_CONFIG, "").equals("0")) {
      throw new BadRequestException(
          "--kafka-config: with acks=0 nothing tells whether a row arrived; use 1 or all");
    }
    if (address.settings().containsKey(ProducerConfig.TRANSACTIONAL_ID_CONFIG)) {
      throw new BadRequestException(
          "--kafka-config: Rowmill uses no transactions; leave out transactional.id");
    }
  }

  /** {@code defaults} stand in for Rowmill's usual ones. */
  KafkaProducer<byte[], byte[]> open(Map<String, String> defaults) {
    Map<String, Object> all = new HashMap<>(DEFAULTS);
    all.putAll(defaults);
    all.putAll(address.settings());
    all.put(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, address.servers());
    // The client finds its own classes through the thread, whose loader need not know this module.
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(ProducerSettings.class.getClassLoader());
    try {
      return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
    } catch (KafkaException e) {
      throw new BadRequestException("cannot set up the producer for " + address + ": " + reason(e));
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  /**
   * The client quotes pieces of a setting that it cannot read, so no exception of its own is passed
   * on.
   */
  String reason(Throwable failure) {
    Throwable cause = IoErrors.innermost(failure);
    String message =
        Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    for (Map.Entry<String, String> setting : address.settings().entrySet()) {
      for (String piece :
          SECRET_NAME.matcher(setting.getKey()).matches()
              ? setting.getValue().split("[^\\p{L}\\p{N}]+", -1)
              : new String[0]) {
        message =
            piece.isEmpty()
                ? message
                : message.replaceAll(
                    "(?<![\\p{L}\\p{N}])" + Pattern.quote(piece) + "(?![\\p{L}\\p{N}])", "***");
      }
    }
    return message;
  }
}
