package dev.rowmill.checks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowmill.contract.Inputs;
import dev.rowmill.contract.Program;
import dev.rowmill.parse.Scaling;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** --format sql through psql into a real PostgreSQL, on loopback. */
@Tag("installed")
class PostgresIT {
  private static final int PORT = Program.freePort();
  private static final AtomicInteger DATABASES = new AtomicInteger();
  private static Program server;

  @TempDir Path dir;

  private final String database = "test" + DATABASES.incrementAndGet();

  @BeforeAll
  static void start(@TempDir Path home) throws Exception {
    // The server refuses to run as root.
    List<String> asUser = List.of();
    if (System.getProperty("user.name").equals("root")) {
      Files.setOwner(
          home,
          home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
      asUser = List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups");
    }
    List<String> prefix = asUser;
    Function<String, List<String>> command =
        words ->
            Stream.concat(
                    prefix.stream(),
                    Program.command(
                        program(words.replaceAll(" .*", "")), words.replaceFirst("\\S+", ""))
                        .stream())
                .toList();
    Program.run(
            home,
            Map.of(),
            command.apply("initdb -D data -U tester -A trust -E UTF8 --no-locale --no-sync"))
        .succeeded();
    server =
        new Program(
            home,
            Map.of(),
            command.apply(
                "postgres -D data -F -h 127.0.0.1 -c unix_socket_directories= -p " + PORT));
    server.awaitUntil(() -> server.log().contains("ready to accept connections"));
  }

  @AfterAll
  static void stop() throws Exception {
    server.signal("INT");
    server.await();
    server.close();
  }

  @BeforeEach
  void create() throws Exception {
    psql("postgres", "CREATE DATABASE " + database).succeeded();
  }

  static List<Path> specs() throws IOException {
    return Shipped.finite();
  }

  @ParameterizedTest
  @MethodSource("specs")
  void everyShippedSpecLoadsWithAllItsConstraints(Path file) throws Exception {
    String scale = file.toString().contains("pigmix") ? "0.0001" : "0.002";
    load(file + " --scale " + scale).succeeded();
    for (Table table :
        new Scaling(new BigDecimal(scale), Map.of())
            .apply(SpecFile.read(file.toString()).spec())
            .tables()) {
      long rows = Long.parseLong(query("SELECT count(*) FROM " + table.name()).get(0));
      assertThat(rows).isBetween(table.where() == null ? table.rows() : 1, table.rows());
    }
  }

  @Test
  void theShopHasKeysForItsTreeAndItsRefundsAndTotalsThatAddUp() throws Exception {
    load(Shipped.spec("shop") + " --scale 0.002").succeeded();
    assertThat(
            query(
                "SELECT conrelid::regclass || ' ' || confrelid::regclass FROM pg_constraint WHERE contype = 'f'"))
        .contains("categories categories", "refunds orders", "lines orders");
    assertThat(
            query(
                "SELECT bool_and(total = summed AND placed >= signup) FROM orders JOIN customers ON customer = customers.id LEFT JOIN (SELECT order_id, sum(amount) AS summed FROM lines GROUP BY 1) l ON order_id = orders.id"))
        .containsExactly("t");
    assertThat(
            query(
                "SELECT bool_and(status = 'delivered' AND amount <= total) FROM refunds JOIN orders ON order_id = id"))
        .containsExactly("t");
  }

  @Test
  void theConstraintsAreThoseThatTheSpecGuarantees() throws Exception {
    load(Shipped.spec("retail") + " --scale 0.001").succeeded();
    load(Shipped.spec("logs") + " --scale 0.0001").succeeded();
    assertThat(
            query(
                "SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE contype <> 'n' AND conrelid::regclass::text IN ('lineitem', 'firewall_log')"))
        .containsExactlyInAnyOrder(
            "PRIMARY KEY (orderkey, linenumber)",
            "FOREIGN KEY (orderkey) REFERENCES orders(orderkey)",
            "FOREIGN KEY (partkey, suppkey) REFERENCES partsupp(partkey, suppkey)");
    assertThat(
            query(
                "SELECT bool_and(extendedprice = quantity * retailprice AND shipdate > orderdate) FROM lineitem JOIN part USING (partkey) JOIN orders USING (orderkey)"))
        .containsExactly("t");
  }

  @Test
  void eachKindOfTimeKeepsItsTypeAndValueWhateverItsFormat() throws Exception {
    Files.writeString(
        dir.resolve("times.yaml"),
        """
        tables:
          t:
            rows: 1
            columns:
              moment: {values: [2024-07-01T10:00:00Z], format: "%d/%m/%Y", zone: Asia/Tokyo}
              wall: {type: datetime, values: [0001-02-03 04:05:06.000007], format: epoch}
              clock: {type: time, values: ["23:59:59.5"]}
        """);
    load("times.yaml").succeeded();
    assertThat(
            query(
                "SELECT moment = '2024-07-01 10:00Z', pg_typeof(wall), wall, pg_typeof(clock), clock FROM t"))
        .containsExactly(
            "t|timestamp without time zone|0001-02-03 04:05:06.000007|time without time zone|23:59:59.5");
  }

  @Test
  void awkwardNamesAndValuesStayData() throws Exception {
    List<String> values =
        List.of(
            "",
            "\\.",
            "\\N",
            "a\tb",
            "\n\\.\n\\! touch hacked\n",
            "'); DROP TABLE x; --",
            "é😀\r",
            ":name",
            "\"");
    String table = "x\"; \\! touch hacked\n:a.b";
    String column = "sélect \"1\" \\";
    ObjectMapper json = new ObjectMapper();
    Map<String, Object> listed = Map.of("values", values, "sequence", true);
    json.writeValue(
        dir.resolve("odd.json").toFile(),
        Map.of(
            "tables",
            Map.of(
                table,
                Map.of("rows", values.size(), "columns", Map.of(column, listed)),
                "child",
                Map.of(
                    "rows",
                    values.size(),
                    "columns",
                    Map.of(
                        "v",
                        Map.of("references", table + "." + column, "unique", true),
                        "s",
                        Map.of(
                            "type",
                            "struct",
                            "fields",
                            Map.of(column, Map.of("template", "{v}"))))))));
    load("odd.json").succeeded();
    load(Inputs.writeSpec(dir).toString()).succeeded();

    assertThat(
            json.readTree(
                String.join(
                    "\n", query("SELECT json_agg(v) FROM child WHERE v = s ->> '" + column + "'"))))
        .map(JsonNode::asText)
        .containsExactlyInAnyOrderElementsOf(values);
    assertThat(
            json.readTree(
                    query(
                            "SELECT to_json(relname) FROM pg_constraint JOIN pg_class c ON c.oid = confrelid WHERE conrelid = 'child'::regclass")
                        .get(0))
                .asText())
        .isEqualTo(table);
    assertThat(query("SELECT DISTINCT length(key) FROM orders")).containsExactly("3");
    assertThat(dir.resolve("hacked")).doesNotExist();
  }

  @Test
  void aScriptThatFailsOrIsCutShortLeavesTheDatabaseAsItWas() throws Exception {
    psql(database, "CREATE TABLE movement AS SELECT 7 AS mine").succeeded();
    assertThat(load(Shipped.spec("bank") + " --scale 0.0001").err())
        .contains("\"movement\" already exists");
    load(Shipped.spec("joins") + " --scale 0.0001 | head -500");
    assertThat(
            query("SELECT tablename || mine FROM pg_tables, movement WHERE schemaname = 'public'"))
        .containsExactly("movement7");
  }

  @Test
  void tenBatchesApplyInTurnWithTheForeignKeysOnAndEndAtTheAnswerKey() throws Exception {
    // Children come before their parents, teams and people name each other, and two tables have no
    // key.
    Files.writeString(
        dir.resolve("firm.yaml"),
        """
        tables:
          hours:
            rows: {per: tasks, min: 1, max: 3}
            changes: {update: 10%, delete: 10%}
            columns: {task: {references: tasks.id}, day: {position: true}, missed: {type: int, max: 9}}
          notes:
            rows: {per: tasks, min: 0, max: 2}
            columns: {task: {references: tasks.id}, $rowmill$: {values: ["it's", "a\\tb"]}}
          tasks:
            rows: 300
            changes: {insert: 10%, update: 10%, delete: 5%, columns: [owner, batch]}
            columns:
              id: {type: uuid, unique: true}
              owner: {references: people.id}
              batch: {type: array, of: {type: int, max: 9}}
              missed: {expr: sum(hours.missed)}
          people:
            rows: 50
            changes: {insert: 30%, update: 20%, columns: [team, name]}
            columns:
              email: {person: email}
              id: {type: int, sequence: true}
              name: {person: last_name}
              boss: {references: people.id, tree: true}
              team: {references: teams.id}
          teams:
            rows: 10
            changes: {insert: 50%}
            columns: {id: {type: int, sequence: true}, lead: {references: people.id}}
        """);
    String all =
        Stream.of("hours", "notes", "tasks", "people", "teams")
            .map(table -> "SELECT t::text FROM " + table + " t")
            .collect(Collectors.joining(" UNION ALL "));
    load("firm.yaml --as-of 10").succeeded();
    List<String> key = query(all + " ORDER BY 1");
    query("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    load("firm.yaml").succeeded();
    assertThat(query("SELECT count(*) FROM pg_constraint WHERE contype = 'f'"))
        .containsExactly("6");

    for (String batches : List.of("1", "2", "3", "4:10", "10")) {
      assertThat(query(all + " ORDER BY 1")).isNotEqualTo(key);
      load("firm.yaml --batch " + batches).succeeded();
    }
    assertThat(load("firm.yaml --batch 10").code()).isNotZero();
    assertThat(
            load("firm.yaml --batch 10 --table notes --table hours --range notes=0:0 --range hours=0:9")
                .err())
        .contains("batch 10 does not find all rows");

    assertThat(query(all + " ORDER BY 1")).hasSizeGreaterThan(1000).isEqualTo(key);
  }

  @Test
  void aDumpIsImportedAndItsDatabaseFilledWithAllConstraintsOnAndThenTakesMoreRows()
      throws Exception {
    query(
        """
        CREATE SCHEMA sales;
        CREATE TYPE mood AS ENUM ('sad', 'it''s ok');
        CREATE DOMAIN price AS numeric(6, 2) CHECK (VALUE > 0);
        CREATE SEQUENCE shared;
        CREATE TABLE sales.people (
          id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, email varchar(60), boss int REFERENCES sales.people CHECK (boss <> id),
          team bigint, tags text[], moods mood[], photos bytea[], address inet, extra jsonb, twice int GENERATED ALWAYS AS (id * 2) STORED);
        CREATE UNIQUE INDEX ON sales.people (lower(email));
        CREATE TABLE "Teams" (id bigint PRIMARY KEY DEFAULT nextval('shared'), lead int REFERENCES sales.people, code char(3) UNIQUE);
        ALTER TABLE sales.people ADD FOREIGN KEY (team) REFERENCES "Teams";
        CREATE TABLE orders (id serial PRIMARY KEY, kind varchar(4) CHECK (kind IN ('new', 'old')), sent date, paid date, CHECK (paid > sent));
        CREATE TABLE lines (order_id int REFERENCES orders, line smallint, amount price NOT NULL, PRIMARY KEY (order_id, line));
        CREATE TABLE events (order_id int, line smallint, at timestamptz, FOREIGN KEY (order_id, line) REFERENCES lines MATCH FULL DEFERRABLE INITIALLY DEFERRED) PARTITION BY RANGE (at);
        CREATE TABLE may PARTITION OF events FOR VALUES FROM ('2031-05-01') TO ('2031-06-01');
        CREATE TABLE june PARTITION OF events FOR VALUES FROM ('2031-06-01') TO ('2031-07-01');
        CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN NEW; END $$;
        CREATE TRIGGER touched BEFORE UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION touch();
        """);
    Program.run(dir, Map.of(), Program.command(program("pg_dump"), "-f dump.sql " + url(database)))
        .succeeded();

    assertThat(Program.rowmill(dir, "import dump.sql --rows 10K -f spec.yaml").succeeded().err())
        .doesNotContain("rowmill: sales", "honoured");
    load("spec.yaml --data-only").succeeded();

    assertThat(
            query(
                """
                INSERT INTO sales.people DEFAULT VALUES RETURNING id;
                INSERT INTO "Teams" DEFAULT VALUES RETURNING id;
                INSERT INTO orders DEFAULT VALUES RETURNING id;
                SELECT (SELECT count(*) FROM lines), (SELECT count(*) FROM events), (SELECT count(*) > 4000 FROM june), (SELECT max(cardinality(moods)) FROM sales.people)\
                """))
        .filteredOn(line -> !line.startsWith("INSERT"))
        .containsExactly("10001", "10001", "10001", "10000|10000|t|5");
  }

  @Test
  void arraysKeepAwkwardElementsAndColumnsAreFoundByName() throws Exception {
    query("CREATE TABLE t (b int, kept text DEFAULT 'mine', a text[], c int)");
    Files.writeString(
        dir.resolve("t.yaml"),
        """
        tables: {t: {rows: 200, columns: {c: {values: [3]}, b: {values: [2]}, a: {type: array, size: {min: 0, max: 3}, of: {values: ['', 'NULL', 'a,"{b}"', "\\\\\\t\\n"], nulls: 20%}}}}}\
        """);

    load("t.yaml --data-only").succeeded();

    assertThat(
            query(
                "SELECT DISTINCT concat_ws(' ', b, c, kept, coalesce(to_json(e)::text, 'none')) FROM t, unnest(a) e"))
        .containsExactlyInAnyOrder(
            "2 3 mine \"\"",
            "2 3 mine \"NULL\"",
            "2 3 mine \"a,\\\"{b}\\\"\"",
            "2 3 mine \"\\\\\\t\\n\"",
            "2 3 mine none");
  }

  @Test
  void theWidestRowThatFitsAPageLoadsAndOneMoreColumnIsRefused() throws Exception {
    for (int columns : List.of(1018, 1017)) {
      Files.writeString(
          dir.resolve("wide.yaml"),
          "tables: {wide: {rows: 3, columns: {c: {type: long, repeat: " + columns + "}}}}");
      assertThat(load("wide.yaml").err())
          .contains(columns == 1017 ? "Wrote 3 rows" : "a row of wide can take 8,168 bytes");
    }
    assertThat(query("SELECT count(*) FROM wide")).containsExactly("3");
  }

  private Program.Exit load(String arguments) throws Exception {
    return Program.run(
        dir,
        Map.of(),
        List.of(
            "bash",
            "-c",
            "set -o pipefail; \"$0\" --format sql "
                + arguments
                + " | \"$1\" -X -q "
                + url(database),
            Program.LAUNCHER.toString(),
            program("psql").toString()));
  }

  private List<String> query(String sql) throws Exception {
    return psql(database, sql).succeeded().out().lines().toList();
  }

  private Program.Exit psql(String name, String sql) throws Exception {
    Path file = Files.writeString(dir.resolve("query.sql"), sql);
    return Program.run(
        dir,
        Map.of("PGCLIENTENCODING", "UTF8"),
        Program.command(
            program("psql"), "-X -A -t -v ON_ERROR_STOP=1 -f " + file + " " + url(name)));
  }

  private static String url(String name) {
    return "postgresql://tester@127.0.0.1:" + PORT + "/" + name;
  }

  private static Path program(String name) {
    return Program.installed("POSTGRES_HOME").resolve("bin").resolve(name);
  }
}
