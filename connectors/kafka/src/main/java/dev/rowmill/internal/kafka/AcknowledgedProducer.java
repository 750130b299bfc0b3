package dev.rowmill.internal.kafka;

import dev.rowmill.internal.message.Producer;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Counts the records that the broker acknowledges, and keeps the first failure. */
final class AcknowledgedProducer implements Producer {
  private final ProducerSettings settings;
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicLong acknowledged = new AtomicLong();
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
  private final Callback counter =
      (unused, problem) -> {
        if (problem == null) {
          acknowledged.incrementAndGet();
        } else {
          failure.compareAndSet(null, problem);
        }
      };

  AcknowledgedProducer(ProducerSettings settings) {
    this.settings = settings;
    producer = settings.open(Map.of());
  }

  @Override
  public void send(String topic, byte @Nullable [] key, byte[] value, @Nullable Long millis)
      throws IOException {
    try {
      Future<?> unused =
          producer.send(new ProducerRecord<>(topic, null, millis, key, value), counter);
    } catch (KafkaException e) {
      failure.compareAndSet(null, e);
    }
    check();
  }

  @Override
  public void check() throws IOException {
    Exception first = failure.get();
    if (first != null) {
      throw new IOException(explain(first));
    }
  }

  @Override
  public void flush() throws IOException {
    producer.flush();
    check();
  }

  @Override
  public long acknowledged() {
    return acknowledged.get();
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }

  private String explain(Exception problem) {
    String reason = settings.reason(problem).replaceFirst("\\.$", "");
    if (problem instanceof RecordTooLargeException) {
      return "a record is too large ("
          + reason
          + "); raise max.request.size in --kafka-config, and the topic's max.message.bytes";
    }
    // Where several records of a batch are wrong, the client does not keep the broker's type of
    // error.
    if (problem instanceof InvalidTimestampException || reason.startsWith("Timestamp ")) {
      return "the broker refuses a clock's time ("
          + reason
          + "); choose another --start, or raise the topic's message.timestamp.after.max.ms";
    }
    return problem instanceof TimeoutException
        ? "the broker has stopped taking records (" + reason + ")"
        : reason;
  }
}
