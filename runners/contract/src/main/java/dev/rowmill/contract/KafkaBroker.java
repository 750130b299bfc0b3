package dev.rowmill.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A real broker on loopback, in a JVM of its own, and librdkafka to read it. It also has a port
 * that asks for a login.
 */
public final class KafkaBroker implements AutoCloseable {
  public static final String PASSWORD = "made-up-secret";

  private static final String JAVA = System.getProperty("java.home") + "/bin/java";
  private static final Path JARS = Program.CHECKOUT.resolve("connectors/kafka/target/broker/*");

  /** A record. Its texts have a character for each byte. */
  public record Message(int partition, long millis, @Nullable String key, String value) {}

  private final Path dir;
  private final int port = Program.freePort();
  private final int loginPort = Program.freePort();
  private Program server;

  public KafkaBroker(Path dir, boolean makesTopics) throws Exception {
    this.dir = Files.createDirectories(dir);
    Files.writeString(
        dir.resolve("server.properties"),
        """
        process.roles=broker,controller
        node.id=1
        controller.quorum.voters=1@127.0.0.1:%3$d
        controller.listener.names=CONTROLLER
        listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
        listeners=PLAINTEXT://127.0.0.1:%1$d,SASL_PLAINTEXT://127.0.0.1:%2$d,CONTROLLER://127.0.0.1:%3$d
        sasl.enabled.mechanisms=PLAIN
        listener.name.sasl_plaintext.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_test="%4$s";
        log.dirs=logs
        log.retention.ms=-1
        num.partitions=3
        offsets.topic.num.partitions=1
        offsets.topic.replication.factor=1
        broker.heartbeat.interval.ms=500
        broker.session.timeout.ms=6000
        auto.create.topics.enable=%5$s
        """
            .formatted(port, loginPort, Program.freePort(), PASSWORD, makesTopics));
    try (InputStream script = requireNonNull(KafkaBroker.class.getResourceAsStream("kafka.py"))) {
      Files.copy(script, dir.resolve("client.py"));
    }
    Program.run(
            dir,
            Map.of(),
            java("kafka.tools.StorageTool format -t bWFkZS11cC1jbHVzdGVyAA -c server.properties"))
        .succeeded();
    server = start();
  }

  public String address() {
    return "kafka://127.0.0.1:" + port;
  }

  public String addressWithLogin() {
    return "kafka://127.0.0.1:" + loginPort;
  }

  /** Kills it as kill -9 does, and starts it on the same files. */
  public void restart() throws Exception {
    server.close();
    server = start();
  }

  /** With three partitions, and one setting. */
  public void create(String topic, String setting) throws IOException, InterruptedException {
    python(topic + " " + setting);
  }

  /** All records of a topic, those of each partition in their order. */
  public List<Message> read(String topic) throws IOException, InterruptedException {
    return python(topic)
        .lines()
        .map(line -> line.split(",", -1))
        .map(fields ->
            new Message(
                Integer.parseInt(fields[0]),
                Long.parseLong(fields[1]),
                fields[2].equals("-") ? null : text(fields[2]),
                text(fields[3])))
        .toList();
  }

  /**
   * Asserts that a topic has just these rows, with those of each key in this order and in one
   * partition.
   */
  public List<Message> assertHolds(String topic, List<String> rows, UnaryOperator<String> keyOfRow)
      throws IOException, InterruptedException {
    List<Message> messages = read(topic);
    Map<String, List<Message>> byKey =
        messages.stream().collect(Collectors.groupingBy(message -> String.valueOf(message.key())));
    Map<String, List<String>> expected = rows.stream().collect(Collectors.groupingBy(keyOfRow));
    assertThat(messages.size()).isPositive().isEqualTo(rows.size());
    byKey.forEach((key, ofKey) -> {
      assertThat(ofKey.stream().map(Message::value).toList()).as(key).isEqualTo(expected.get(key));
      assertThat(ofKey.stream().map(Message::partition).distinct()).hasSize(1);
    });
    return messages;
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  private Program start() throws Exception {
    Program started = new Program(dir, Map.of(), java("kafka.Kafka server.properties"));
    started.awaitUntil(() -> started.listensOn(port) && started.listensOn(loginPort));
    return started;
  }

  private String python(String arguments) throws IOException, InterruptedException {
    return Program.run(
            dir,
            Map.of(),
            Program.command(
                Program.installed("READERS_HOME").resolve("bin/python"),
                "client.py 127.0.0.1:" + port + " " + arguments))
        .succeeded()
        .out();
  }

  private static List<String> java(String arguments) {
    return Stream.concat(
            Stream.of(
                JAVA,
                Program.SHORT_RUN,
                "-Xmx1g",
                "-Djava.net.preferIPv4Stack=true",
                "-cp",
                JARS.toString()),
            Stream.of(arguments.split(" ")))
        .toList();
  }

  private static String text(String hex) {
    return new String(HexFormat.of().parseHex(hex), ISO_8859_1);
  }
}
