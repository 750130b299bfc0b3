package dev.rowmill.direct;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.KafkaBroker;
import dev.rowmill.contract.Program;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.message.BinaryMessageDecoder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records in a real broker, as librdkafka reads them. */
@Tag("installed")
class KafkaIT {
  private static final String SPEC = Program.CHECKOUT.resolve("pipelines/clicks/stream.yaml") + " ";
  private static final String CLICKS = SPEC + "--table clicks --start 2024-06-01 ";
  private static final String KEEP = "retention.ms=-1";

  @TempDir static Path dir;
  private static KafkaBroker kafka;

  @BeforeAll
  static void start() throws Exception {
    kafka = new KafkaBroker(dir.resolve("kafka"), false);
  }

  @AfterAll
  static void stop() throws IOException {
    kafka.close();
  }

  @ParameterizedTest
  @CsvSource({"plain, ''", "direct, --runner=DirectRunner -m 3"})
  void everyRowArrivesOnceWithItsKeyAndTimeAndInOrder(String topic, String runner)
      throws Exception {
    kafka.create(topic, KEEP);
    assertThat(
            rowmill(
                    CLICKS
                        + "--duration 30s --key user "
                        + runner
                        + " -f "
                        + kafka.address()
                        + "/"
                        + topic)
                .err())
        .contains("Wrote 30,000 rows");
    assertThat(kafka.assertHolds(topic, rows(CLICKS + "--duration 30s"), row -> field("user", row)))
        .allMatch(message ->
            message.millis() == Instant.parse(field("at", message.value())).toEpochMilli());
  }

  @Test
  void batchesArriveInOrderAndKeyedByThePrimaryKey() throws Exception {
    String spec =
        Program.CHECKOUT.resolve("pipelines/cdc/cdc.yaml") + " --scale 0.005 --batch 1:11 ";
    for (String topic : List.of("orders", "lines", "events")) {
      kafka.create(topic, KEEP);
    }

    rowmill(spec + "--table orders --table lines --rate 5K -f " + kafka.address());
    rowmill(
        spec
            + "--table orders --envelope debezium --runner=DirectRunner -m 2 -f "
            + kafka.address()
            + "/events");

    List<KafkaBroker.Message> both =
        new ArrayList<>(
            kafka.assertHolds("orders", rows(spec + "--table orders"), row -> field("id", row)));
    both.addAll(
        kafka.assertHolds(
            "lines",
            rows(spec + "--table lines"),
            row -> row.replaceFirst(".*(\"order_id.*),\"amount.*", "{$1}")));
    Comparator<KafkaBroker.Message> byBatch =
        Comparator.comparing(message -> Integer.valueOf(field("_batch", message.value())));
    both.sort(Comparator.comparingLong(KafkaBroker.Message::millis).thenComparing(byBatch));
    assertThat(both).isSortedAccordingTo(byBatch);
    kafka.assertHolds(
        "events",
        rows(spec + "--table orders --envelope debezium"),
        row -> "{\"id\":" + field("id", row) + "}");
  }

  @Test
  void avroRecordsAreSingleObjectsOfTheFilesSchema() throws Exception {
    kafka.create("avro", KEEP);
    rowmill(CLICKS + "--duration 1s --format avro -f " + kafka.address() + "/avro");
    rowmill(CLICKS + "--duration 1s -f clicks.avro");
    try (DataFileStream<GenericRecord> file =
        new DataFileStream<>(
            Files.newInputStream(dir.resolve("clicks.avro")), new GenericDatumReader<>())) {
      BinaryMessageDecoder<GenericRecord> decoder =
          new BinaryMessageDecoder<>(GenericData.get(), file.getSchema());
      List<GenericRecord> records = new ArrayList<>();
      for (KafkaBroker.Message message : kafka.read("avro")) {
        assertThat(message.key()).isNull();
        records.add(decoder.decode(message.value().getBytes(ISO_8859_1)));
      }
      assertThat(records).hasSize(1000).containsExactlyInAnyOrderElementsOf(file);
    }
  }

  @Test
  void noRowIsLostToAKilledBrokerOrAnInterrupt() throws Exception {
    kafka.create("users", KEEP);
    kafka.create("clicks", KEEP);
    String job = SPEC + "--key users=id --key user -f " + kafka.address();
    String flags;
    try (Program live =
        new Program(dir, Map.of(), Program.command(Program.LAUNCHER, job + " --live"))) {
      live.awaitUntil(() -> !kafka.read("clicks").isEmpty());
      kafka.restart();
      live.signal("TERM");
      flags = LiveIT.flagsToGoOn(live.await());
    }
    String duration =
        " --duration " + (Long.parseLong(flags.replaceAll(".*clicks=|:", "")) + 1000) + "ms";
    rowmill(job + " " + flags + duration);
    String backfill = SPEC + flags.replaceFirst(" --range.*", duration);
    kafka.assertHolds("users", rows(backfill + " --table users"), row -> field("id", row));
    kafka.assertHolds("clicks", rows(backfill + " --table clicks"), row -> field("user", row));
  }

  @Test
  void failuresAreToldPlainly() throws Exception {
    kafka.create("small", "max.message.bytes=1000");
    Files.writeString(dir.resolve("quick"), "max.block.ms=3000");
    String job = CLICKS + "--duration 1s --kafka-config quick -f ";
    assertFails(job + kafka.address() + "/missing", 1, "there is no topic missing");
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertFails(job + "kafka://127.0.0.1:" + silent.getLocalPort(), 1, "no broker answers");
    }
    assertFails(job + kafka.address() + " --key usr", 2, "user");
    assertFails(job + kafka.address() + "/a+b", 2, "cannot name a topic");
    assertFails(job + kafka.address() + " --format parquet", 2, "a record for each row");
    assertFails("-r 3 s:5000:9:u:0 -f " + kafka.address() + "/small", 1, "a record is too large");
    assertFails("-r 1 s:2000:9:u:0 -f " + kafka.address() + "/small", 1, "a record is too large");
    assertFails(
        SPEC + "--table users --start 2999-01-01 --duration 1s -f " + kafka.address() + "/small",
        1,
        "the broker refuses a clock's time");
  }

  @Test
  void aLoginWorksAndItsSecretIsNeverShown() throws Exception {
    kafka.create("private", KEEP);
    String settings =
        "\uFEFFsecurity.protocol=SASL_PLAINTEXT \r\n\r\nsasl.mechanism = PLAIN\r\nsasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \\\r\n  username=\"test\" ";
    Map<String, String> outcomes =
        Map.of(
            "password=\"" + KafkaBroker.PASSWORD + "\"",
            "Wrote 20 rows",
            "password=\"wrong-secret\"",
            "Authentication failed",
            "secret password",
            "cannot set up the producer");
    for (Map.Entry<String, String> login : outcomes.entrySet()) {
      Files.writeString(dir.resolve("login"), settings + login.getKey() + ";\r\n");
      assertThat(
              Program.rowmill(
                      dir,
                      "-r 20 i:1:9:u:0 --verbose --kafka-config login -f "
                          + kafka.addressWithLogin()
                          + "/private")
                  .err())
          .contains(login.getValue())
          .doesNotContain("-secret", "'secret'");
    }
    assertThat(kafka.read("private")).hasSize(20);
  }

  private static void assertFails(String arguments, int code, String reason) {
    Program.Exit exit = InProcess.rowmill(dir, arguments);
    assertThat(exit.err()).contains(reason).doesNotContain("Wrote");
    assertThat(exit.code()).isEqualTo(code);
  }

  private static String field(String name, String json) {
    return json.replaceFirst(".*\"" + name + "\":\"?([^\",}]*).*", "$1");
  }

  private static List<String> rows(String arguments) {
    return rowmill(arguments + " --format jsonl").out().lines().toList();
  }

  private static Program.Exit rowmill(String arguments) {
    return InProcess.rowmill(dir, arguments).succeeded();
  }
}
