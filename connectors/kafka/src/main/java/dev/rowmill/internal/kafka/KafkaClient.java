package dev.rowmill.internal.kafka;

import dev.rowmill.internal.message.KafkaAddress;
import dev.rowmill.internal.message.Producer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Kafka's producer, as the service that Rowmill looks for. */
public final class KafkaClient implements Producer.Client {
  private static final Map<String, String> IMPATIENT =
      Map.of(ProducerConfig.MAX_BLOCK_MS_CONFIG, "8000");

  @Override
  public void check(KafkaAddress address, List<String> topics) throws IOException {
    ProducerSettings settings = new ProducerSettings(address);
    KafkaProducer<byte[], byte[]> probe = settings.open(IMPATIENT);
    try {
      for (String topic : topics) {
        check(probe, topic, settings);
      }
    } finally {
      probe.close(Duration.ZERO);
    }
  }

  @Override
  public Producer open(KafkaAddress address) {
    return new AcknowledgedProducer(new ProducerSettings(address));
  }

  /** Asking for a topic makes it, on a broker that allows that. */
  private static void check(
      KafkaProducer<byte[], byte[]> probe, String topic, ProducerSettings settings)
      throws IOException {
    try {
      probe.partitionsFor(topic);
    } catch (TimeoutException e) {
      throw new IOException(
          e.getCause() instanceof UnknownTopicOrPartitionException
              ? "there is no topic " + topic + ", and the broker makes none by itself; create it"
              : e.getCause() != null
                  ? "the topic " + topic + " is not ready: " + settings.reason(e)
                  : "no broker answers; check the address, and whether it needs TLS or a login in --kafka-config");
    } catch (KafkaException e) {
      throw new IOException(settings.reason(e));
    }
  }
}
