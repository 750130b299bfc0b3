package dev.rowmill.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.Program;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pig.ExecType;
import org.apache.pig.PigServer;
import org.apache.pig.backend.executionengine.ExecJob;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shipped scripts in real Pig, each answer against DuckDB's from the same files. */
@Tag("slow")
class PigIT {
  @TempDir Path dir;

  private Connection duckDb;

  @BeforeEach
  void open() throws SQLException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
  }

  @AfterEach
  void close() throws SQLException {
    duckDb.close();
  }

  @Test
  void bank() throws Exception {
    run("bank", "accounts.pig", "0.0005");
    assertAnswer("savers", "SELECT cname, rate::DECIMAL(4, 2) FROM account WHERE rate > 5");
    assertAnswer("dormant", "SELECT no FROM account EXCEPT SELECT no FROM movement");
    assertAnswer(
        "balances",
        "SELECT no, sum(a), count(*) FILTER (a > 0), count(*) FILTER (a < 0), min(a), max(tdate) FROM (SELECT *, amount::DECIMAL(10, 2) AS a FROM movement) GROUP BY no");
    assertThat(lines(dir.resolve("answers/ranking")))
        .isEqualTo(
            query("SELECT bname, cash::DECIMAL(12, 2) FROM branch ORDER BY cash DESC, sortcode"));
    assertThat(
            query(
                "SELECT count(*) FROM account WHERE (rate IS NULL) <> (type = 'current') OR cname NOT LIKE '%, %'"))
        .containsExactly("0");
  }

  @Test
  void mondial() throws Exception {
    run("mondial", "members.pig", "0.005");
    assertAnswer(
        "pairs",
        "SELECT code, type FROM country, (SELECT DISTINCT type FROM is_member) WHERE population > 1e8");
    assertAnswer(
        "cities",
        "SELECT capital FROM country UNION ALL SELECT city FROM organization WHERE city IS NOT NULL");
    assertAnswer(
        "firsts",
        "SELECT country, organization FROM is_member QUALIFY row_number() OVER (PARTITION BY country ORDER BY organization) <= 2");
  }

  @Test
  void logs() throws Exception {
    run("logs", "blocked.pig", "0.001");
    assertAnswer(
        "pages",
        "SELECT url, count(*), sum(size) FROM web_log JOIN firewall_log USING (timestamp, ip_address) WHERE status = 'blocked' GROUP BY url");
    for (String log : List.of("web_log", "firewall_log")) {
      assertThat(
              lines(dir.resolve("data").resolve(log)).stream()
                  .map(line -> line.substring(0, line.indexOf('\t')))
                  .toList())
          .isSorted();
    }
  }

  @Test
  void allFourJoins() throws Exception {
    run("joins", "joins.pig", "0.0005");
    assertAnswer("hash", "FROM purchase p JOIN customer c ON p.customer = c.id");
    assertAnswer("replicated", "FROM customer c JOIN region r ON c.region = r.id");
    assertAnswer("skewed", "FROM click k JOIN customer c ON k.customer = c.id");
    assertAnswer("merge", "FROM payment p JOIN customer c ON p.customer = c.id");
  }

  @Test
  void everyFlatTypeAndNullsArriveFromPigText() throws Exception {
    Files.writeString(
        dir.resolve("t.yaml"),
        "tables: {t: {rows: 1, columns: {b: {values: [true]}, i: {values: [1]}, l: {values: [3000000000]}, f: {values: [1.5], type: float}, d: {values: [1e-9]}, n: {values: [1.25], type: decimal}, s: {values: [é]}, t: {values: [2024-01-02T03:04:05Z]}, none: {type: int, nulls: 100%}}}}");
    Program.rowmill(dir, "t.yaml --format pig -f data").succeeded();
    PigServer pig = pig();
    pig.registerQuery("t = LOAD '" + dir + "/data/t' USING PigStorage('\\u0001');");
    assertThat(
            pig.openIterator("t").next().getAll().stream()
                .map(value ->
                    value == null ? "null" : value.getClass().getSimpleName() + " " + value))
        .containsExactly(
            "Boolean true",
            "Integer 1",
            "Long 3000000000",
            "Float 1.5",
            "Double 1.0E-9",
            "BigDecimal 1.25",
            "String é",
            "DateTime 2024-01-02T03:04:05.000Z",
            "null");
  }

  @Test
  void aSchemaIsWrittenOnlyWherePigReadsTheSameValues() throws Exception {
    Files.writeString(
        dir.resolve("t.yaml"),
        """
        format: tsv
        header: false
        tables:
          empty: {rows: 1, columns: {a: int, s: {values: [""]}}}
          tab: {rows: 1, columns: {a: int, s: {values: ["a\\tb"]}}}
          quote: {rows: 1, columns: {a: int, s: {values: ['27" q']}}}
          dash: {rows: 1, columns: {unit-price: int}}
          umlaut: {rows: 1, columns: {größe: int}}
          nulls: {rows: 1, columns: {a: int, s: {type: string, length: 9, nulls: 100%}}}
          fine:
            rows: 1
            columns:
              order: {values: [" o'neil, x "]}
              group: {values: [2024-01-02T03:04:05.678901Z]}
              millis: {values: [0001-01-02T03:04:05.678Z]}
              Day_1: {values: [1500-03-01]}
              wide: {type: decimal, precision: 38, scale: 9, values: [12345678901234567890123456789.123456789]}
              big: {values: [-9223372036854775808]}
        """);
    Program.rowmill(dir, "t.yaml --null NULL -f data").succeeded();
    assertThat(Folders.names(dir.resolve("data")))
        .filteredOn(
            table -> Files.exists(dir.resolve("data").resolve(table).resolve(".pig_schema")))
        .containsExactly("fine");
    PigServer pig = pig();
    pig.registerQuery("t = LOAD '" + dir + "/data/fine';");
    pig.registerQuery("u = FOREACH t GENERATE $0, $1, millis, Day_1, wide, big;");
    assertThat(pig.openIterator("u").next().getAll())
        .map(Object::toString)
        .containsExactly(
            " o'neil, x ",
            "2024-01-02T03:04:05.678901Z",
            "0001-01-02T03:04:05.678Z",
            "1500-03-01T00:00:00.000Z",
            "12345678901234567890123456789.123456789",
            "-9223372036854775808");
  }

  @Test
  void pigMixIsMadeInItsStepsAndItsMapsAndBagsAreRead() throws Exception {
    Program.run(
            dir,
            Map.of(),
            Program.command(Shipped.FOLDER.resolve("pigmix/generate"), "mix 0.0002 2"))
        .succeeded();
    Path mix = dir.resolve("mix");
    assertThat(Folders.names(mix))
        .containsExactly(
            "page_views",
            "page_views_sorted",
            "power_users",
            "power_users_samples",
            "users",
            "users_sorted",
            "widegroupbydata",
            "widerow");
    List<String> views = lines(mix.resolve("page_views"));
    List<String> users = lines(mix.resolve("users"));
    assertThat(lines(mix.resolve("page_views_sorted")))
        .containsExactlyInAnyOrderElementsOf(views)
        .map(PigIT::firstField)
        .isSorted();
    assertThat(users)
        .allMatch(line -> line.split("\u0001", -1).length == 6)
        .map(PigIT::firstField)
        .isEqualTo(views.stream().map(PigIT::firstField).distinct().sorted().toList());
    assertThat(lines(mix.resolve("users_sorted"))).isEqualTo(users);
    assertThat(Files.readAllLines(mix.resolve("power_users")))
        .isEqualTo(users.subList(0, 500))
        .containsAll(lines(mix.resolve("power_users_samples")));
    assertThat(lines(mix.resolve("widegroupbydata")))
        .hasSize(2000)
        .allMatch(line -> line.split("\u0001", -1).length == 27);

    Batch batch =
        TableGenerator.of(
                Selection.of(SpecFile.read(Shipped.spec("pigmix").toString()).spec(), "page_views"))
            .newBatch();
    PigServer pig = pig();
    pig.registerQuery(
        "views = LOAD '"
            + mix
            + "/page_views/part-00000' USING "
            + PageViewsLoader.class.getName()
            + "();");
    Iterator<Tuple> rows = pig.openIterator("views");
    for (int row = 0; row < 1000; row++) {
      batch.fill(row, row + 1);
      Tuple read = rows.next();
      List<Object> links = read.isNull(8) ? null : new ArrayList<>();
      for (Tuple link : read.isNull(8) ? List.<Tuple>of() : (DataBag) read.get(8)) {
        links.add(link.get(0));
      }
      assertThat(Arrays.asList(Objects.toString(read.get(0), null), read.get(7), links))
          .isEqualTo(
              Stream.of("user", "page_info", "page_links")
                  .map(name -> batch.columns().get(name).get(0))
                  .toList());
    }
  }

  private void run(String name, String script, String scale) throws Exception {
    Program.rowmill(
            dir, Shipped.spec(name) + " --format tsv --no-header -m 3 -f data --scale " + scale)
        .succeeded();
    for (Table table : SpecFile.read(Shipped.spec(name).toString()).spec().tables()) {
      String columns =
          table.columns().stream()
              .filter(column -> !column.hidden())
              .map(column -> "'" + column.name() + "'")
              .collect(Collectors.joining(", "));
      try (Statement statement = duckDb.createStatement()) {
        statement.execute(
            "CREATE TABLE %s AS FROM read_csv('%s/data/%s/part-*', delim = '\t', header = false, names = [%s])"
                .formatted(table.name(), dir, table.name(), columns));
      }
    }
    PigServer pig = pig();
    pig.setBatchOn();
    pig.registerScript(
        Shipped.FOLDER.resolve(name).resolve(script).toString(),
        Map.of("data", dir + "/data", "answers", dir + "/answers"));
    assertThat(pig.executeBatch())
        .isNotEmpty()
        .allMatch(job -> job.getStatus() == ExecJob.JOB_STATUS.COMPLETED);
  }

  private PigServer pig() throws IOException {
    Properties settings = new Properties();
    settings.setProperty("pig.temp.dir", dir.resolve("temp").toString());
    settings.setProperty("hadoop.tmp.dir", dir.resolve("hadoop").toString());
    settings.setProperty("pig.datetime.default.tz", "+00:00");
    return new PigServer(ExecType.LOCAL, settings);
  }

  private void assertAnswer(String answer, String sql) throws Exception {
    assertThat(lines(dir.resolve("answers").resolve(answer)).stream().sorted().toList())
        .as(answer)
        .isNotEmpty()
        .isEqualTo(query(sql).stream().sorted().toList());
  }

  private List<String> query(String sql) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Statement statement = duckDb.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<String> fields = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          fields.add(Objects.toString(result.getString(column), ""));
        }
        lines.add(String.join("\t", fields));
      }
    }
    return lines;
  }

  private static List<String> lines(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String name : Folders.names(folder)) {
      lines.addAll(name.startsWith("part-") ? Files.readAllLines(folder.resolve(name)) : List.of());
    }
    return lines;
  }

  private static String firstField(String line) {
    return line.substring(0, line.indexOf('\u0001'));
  }
}
