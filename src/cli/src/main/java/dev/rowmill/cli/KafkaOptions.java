package dev.rowmill.cli;

import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.message.KafkaAddress;
import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.stream.KafkaDestination;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import picocli.CommandLine.Option;

/** The flags of a run into Kafka. */
final class KafkaOptions {
  private static final int MAX_SETTINGS_BYTES = 1 << 20;

  @Option(
      names = "--key",
      paramLabel = "[TABLE=]COLUMN",
      description =
          "For Kafka, the column whose text is each record's key; in each table that has it.")
  private List<String> keys = new ArrayList<>();

  @Option(
      names = "--kafka-config",
      paramLabel = "FILE",
      description = "The producer's own settings, as a properties file.")
  private @Nullable String settingsFile;

  void refuseAny() {
    BaseCommand.refuseIf(
        !keys.isEmpty() || settingsFile != null,
        (keys.isEmpty() ? "--kafka-config" : "--key") + " is for -f kafka://HOST:PORT");
  }

  KafkaDestination destination(String output, Job job, Locator locator) {
    Map<String, String> byTable = new HashMap<>();
    BaseCommand.refuseIf(
        !keys.isEmpty() && job.spec().view().isDebezium(),
        "Debezium's events are keyed by the primary key; leave out --key");
    for (String flag : keys) {
      String[] parts = flag.split("=", 2);
      String column = parts[parts.length - 1];
      for (String table :
          Checks.under("--key", () -> tablesWith(parts.length > 1 ? parts[0] : "", column, job))) {
        BaseCommand.refuseIf(
            byTable.put(table, column) != null,
            "--key is given twice for " + table + "; make one column of both with template");
      }
    }
    return new KafkaDestination(
        KafkaAddress.parse(
            output, settingsFile == null ? Map.of() : read(locator.locateLocal(settingsFile))),
        byTable);
  }

  private static List<String> tablesWith(String name, String column, Job job) {
    Map<String, Table> tables = new LinkedHashMap<>();
    job.tables().forEach(table -> tables.put(table.name(), table.table().definition()));
    List<Table> chosen = OrderOptions.chosen(name, List.of(column), tables);
    chosen.forEach(table ->
        BaseCommand.refuseIf(
            table.column(column).hidden(),
            column + " is hidden; only a column that is written will do"));
    return chosen.stream().map(Table::name).toList();
  }

  private static Map<String, String> read(Location file) {
    Properties properties = new Properties();
    try (InputStream in = Storage.at(file).open("", 0)) {
      byte[] bytes = in.readNBytes(MAX_SETTINGS_BYTES + 1);
      BaseCommand.refuseIf(
          bytes.length > MAX_SETTINGS_BYTES, "--kafka-config can have 1 MB at most");
      // This reader goes by a byte order mark, which Kafka would take for a part of the first name.
      properties.load(new YamlUnicodeReader(new ByteArrayInputStream(bytes)));
    } catch (CharacterCodingException e) {
      throw new BadRequestException(file + " is not UTF-8; save it as UTF-8");
    } catch (IOException e) {
      throw IoErrors.cannotRead(file.text(), e);
    } catch (IllegalArgumentException e) {
      throw e instanceof BadRequestException
          ? e
          : new BadRequestException(
              file + " has a backslash before a u that starts no code; write two");
    }
    Map<String, String> settings = new HashMap<>();
    for (String name : properties.stringPropertyNames()) {
      // A line that is no setting can be the rest of a secret, so it is not shown.
      BaseCommand.refuseIf(
          !name.matches("[a-z][a-z0-9._-]*")
              || (!name.contains(".") && properties.getProperty(name).isBlank()),
          file
              + " has a line that is not name=value with a name in lower case; a value that goes on needs a backslash at each line's end");
      settings.put(name, properties.getProperty(name).strip());
    }
    return settings;
  }
}
