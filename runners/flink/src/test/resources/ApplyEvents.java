import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.CloseableIterator;

/** Has Flink SQL read a file of Debezium's events with some columns, and prints the rows that are left. */
class ApplyEvents {
  public static void main(String[] arguments) throws Exception {
    TableEnvironment flink =
        TableEnvironment.create(
            Configuration.fromMap(
                Map.of(
                    "parallelism.default", "1",
                    "rest.bind-address", "127.0.0.1",
                    "jobmanager.bind-host", "127.0.0.1",
                    "taskmanager.bind-host", "127.0.0.1")));
    flink.executeSql(
        "CREATE TABLE events (%s) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'debezium-json')"
            .formatted(arguments[1], arguments[0]));
    Set<String> rows = new HashSet<>();
    try (CloseableIterator<Row> changes = flink.executeSql("SELECT * FROM events").collect()) {
      changes.forEachRemaining(row -> {
        String text =
            IntStream.range(0, row.getArity())
                .mapToObj(field -> String.valueOf(row.getField(field)))
                .collect(Collectors.joining(","));
        boolean adds = row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER;
        if (!(adds ? rows.add(text) : rows.remove(text))) {
          throw new IllegalStateException("does not fit the rows so far: " + row);
        }
      });
    }
    rows.forEach(System.out::println);
  }
}
