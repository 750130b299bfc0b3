package dev.rowmill.internal.message;

import dev.rowmill.internal.storage.Connectors;
import dev.rowmill.spec.BadRequestException;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A connection to Kafka. After one record has failed, every call throws why. */
public interface Producer extends Closeable {
  /** The client library. It is a service of an optional module. */
  interface Client {
    /** Refuses wrong settings, and fails unless a broker answers and has, or makes, each topic. */
    void check(KafkaAddress address, List<String> topics) throws IOException;

    Producer open(KafkaAddress address) throws IOException;

    static Client load() {
      return Connectors.find(Client.class, "connectors/kafka", any -> true)
          .orElseThrow(
              () -> new BadRequestException("Kafka needs rowmill-kafka on the class path"));
    }
  }

  void send(String topic, byte @Nullable [] key, byte[] value, @Nullable Long millis)
      throws IOException;

  /** Throws the failure of any record so far. */
  void check() throws IOException;

  /** Waits until the broker has acknowledged every record. */
  void flush() throws IOException;

  /** Any thread may ask. */
  long acknowledged();
}
