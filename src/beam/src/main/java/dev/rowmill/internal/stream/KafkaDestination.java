package dev.rowmill.internal.stream;

import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.message.KafkaAddress;
import dev.rowmill.internal.message.MessageEncoder;
import dev.rowmill.internal.message.Producer;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A record for each row.
 *
 * @param keys the key's column, for each table that has one
 */
public record KafkaDestination(KafkaAddress address, Map<String, String> keys)
    implements Destination {
  @Override
  public void check(Job job) throws IOException {
    Instant start = job.spec().start();
    if (start != null
        && start.isBefore(Instant.EPOCH)
        && job.tables().stream().anyMatch(table -> table.table().clock() != null)) {
      throw new BadRequestException(
          "a clock is the record's timestamp, and Kafka has none before 1970; choose a later --start");
    }
    List<String> topics =
        job.tables().stream().map(table -> address.topicOf(table.name())).distinct().toList();
    Producer.Client.load().check(address, topics);
  }

  @Override
  public Outlet open(FormatSettings format, int shard, int shards) throws IOException {
    Producer producer = Producer.Client.load().open(address);
    return new Outlet() {
      private volatile Totals sent = Totals.NONE;
      private long rows;
      private long bytes;

      @Override
      public TableWriter writerOf(TableGenerator table) {
        String name = table.slice().name();
        String topic = address.topicOf(name);
        MessageEncoder encoder =
            new MessageEncoder(table, format, Optional.ofNullable(keys.get(name)), shard, shards);
        MessageEncoder.Receiver receiver =
            (key, value, millis) -> {
              producer.send(topic, key, value, millis);
              rows++;
              bytes += value.length;
            };
        return positions -> {
          encoder.encode(positions, receiver);
          sent = new Totals(rows, bytes);
        };
      }

      @Override
      public void check() throws IOException {
        producer.check();
      }

      @Override
      public void awaitArrival() throws IOException {
        producer.flush();
      }

      @Override
      public void finish() throws IOException {
        producer.flush();
      }

      @Override
      public Totals sent() {
        return sent;
      }

      @Override
      public long underWay() {
        return Math.max(0, sent.rows() - producer.acknowledged());
      }

      @Override
      public void close() throws IOException {
        producer.close();
      }
    };
  }
}
