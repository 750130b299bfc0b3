package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Dumps as they come give specs that run, and whose rows DuckDB's constraints take. PostgresIT has
 * the real database.
 */
class ImportSchemaTest {
  @TempDir Path dir;

  @Test
  void aDumpOfPostgresIsReadPastItsFunctionsCommandsAndData() throws Exception {
    String problems =
        imported(
            """
            -- PostgreSQL database dump
            \\restrict abc
            SET client_encoding = 'UTF8';
            CREATE FUNCTION public.f() RETURNS trigger AS $_$ BEGIN CREATE TABLE decoy (a int); RETURN 'it''s; $$'; END $_$ LANGUAGE plpgsql;
            CREATE TYPE public."Mood" AS ENUM ('sad', 'it''s; ok');
            CREATE DOMAIN public.score AS smallint NOT NULL CONSTRAINT c CHECK (((VALUE >= 1) AND (VALUE <= 5)));
            CREATE TABLE sales."People" ( /* a ; here */
                id integer NOT NULL,
                "First Name" character varying(12) DEFAULT 'a,b'::character varying NOT NULL COLLATE pg_catalog."C",
                mood public."Mood" NOT NULL, stars public.score, shape public.geometry(Point,4326), a int, b int,
                twice integer GENERATED ALWAYS AS ((id * 2)) STORED,
                CONSTRAINT odd CHECK (((a + b) < 7000))
            );
            COPY sales."People" (id) FROM stdin;
            it's\t'; CREATE TABLE decoy (a int);
            \\.
            INSERT INTO x VALUES (E'\\'; CREATE TABLE decoy (a int);');
            COMMENT ON TABLE sales."People" IS 'x; y';
            ALTER TABLE ONLY sales."People" ADD CONSTRAINT p PRIMARY KEY (id) INCLUDE (a);
            GRANT ALL ON TABLE sales."People" TO somebody;
            """,
            "");

    assertThat(problems.lines().filter(line -> line.startsWith("rowmill: sales.People: ")))
        .hasSize(2);
    assertThat(List.of(problems, Files.readString(dir.resolve("spec.yaml"))))
        .allSatisfy(text ->
            assertThat(text)
                .contains(
                    "not honoured: CHECK (((a + b) < 7000))",
                    "shape has the unknown type public.geometry")
                .doesNotContain("decoy"));
    assertThat(
            DuckDb.query(
                dir,
                "SELECT count(DISTINCT id), max(length(\"First Name\")) <= 12, list(DISTINCT mood ORDER BY mood), min(stars), max(stars), count(stars) FROM '{dir}/out/sales.People/*.parquet'"))
        .containsExactly("1000|true|['it\\'s; ok', sad]|1|5|1000");
    assertThat(InProcess.rowmill(dir, "spec.yaml --data-only").out())
        .contains(
            "COPY \"sales\".\"People\" (\"id\", \"First Name\", \"mood\", \"stars\", \"a\", \"b\") FROM STDIN;");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a int CHECK (a BETWEEN -9 AND -3), b numeric(3, 1) CHECK (b > 99.7), c double precision CHECK (0 < c AND c < 1), d int CHECK (d <> 0 AND d > -5 AND d < 2)",
        "a text CHECK (a IN ('x', 'y') AND a <> 'y'), b text CHECK (b = 'p' OR b = 'q'), c int CHECK (c IN (2, 3) AND c > 2), d boolean CHECK (d = true)",
        "a text CHECK (length(a) >= 30), b varchar(99) CHECK (length(b) < 3), email text CHECK (length(email) <= 9), d text CHECK (length(trim(d)) = 2)",
        "a date, b date, c date CHECK (c <= '2001-01-05'), CHECK (a < b), CHECK (c > b)",
        "a timestamp, b timestamp, c int CHECK (c BETWEEN 1 AND 2), d int CHECK (d BETWEEN 1 AND 2), CHECK (b IS NULL OR b > a), CHECK (c < d)",
        "a int PRIMARY KEY, b int, c numeric(4, 2), d numeric(4, 2), CHECK (b < a), CHECK (d >= c)",
        "a int, b int, CHECK (a <> b), CHECK (a < 3 AND b < 3), c text, d text, CHECK ((c IS NULL) <> (d IS NULL))",
        "a char(2) PRIMARY KEY, b smallint UNIQUE, c date UNIQUE, d boolean, e text, UNIQUE (d, e)",
        "a int CHECK (a BETWEEN 1 AND 40), b int CHECK (b BETWEEN 1 AND 25), c varchar(3), PRIMARY KEY (a, b), UNIQUE (b, c)"
      })
  void theRowsMeetEachKindOfCheckAndKey(String columns) throws Exception {
    String table = "CREATE TABLE t (" + columns + ");";
    assertThat(imported(table, "")).doesNotContain("rowmill:");

    assertThat(loaded(table, "t")).isGreaterThan(400);
  }

  @Test
  void foreignKeysHoldWhereTheyAreCompositeSharedOneToOneOrTooNarrow() throws Exception {
    String tables =
        """
        CREATE TABLE tenants (id int PRIMARY KEY);
        CREATE TABLE users (tenant int REFERENCES tenants, id int, PRIMARY KEY (tenant, id));
        CREATE TABLE items (tenant int REFERENCES tenants, code varchar(8), PRIMARY KEY (tenant, code));
        CREATE TABLE likes (tenant int REFERENCES tenants, who int, what varchar(8), PRIMARY KEY (tenant, who, what),
          FOREIGN KEY (tenant, who) REFERENCES users (tenant, id), FOREIGN KEY (tenant, what) REFERENCES items (tenant, code));
        CREATE TABLE settings (tenant int PRIMARY KEY REFERENCES tenants (id));
        """;
    assertThat(imported(tables, "--rows 300 --rows settings=5000"))
        .contains("settings: has only 300 rows, since each needs another row of tenants");
    assertThat(loaded(tables, "tenants users items likes settings")).isEqualTo(1500);

    imported(
        "CREATE TABLE a (id int PRIMARY KEY); CREATE TABLE b (a smallint NOT NULL REFERENCES a);",
        "--rows a=99999");
    assertThat(
            DuckDb.query(dir, "SELECT max(a) BETWEEN 30000 AND 32767 FROM '{dir}/out/b/*.parquet'"))
        .containsExactly("true");
  }

  @Test
  void mysqldumpAndSparkGiveSpecsThatRun() throws Exception {
    assertThat(
            imported(
                """
                \uFEFF-- MySQL dump 10.13\r
                /*!40101 SET NAMES utf8mb4 */;\r
                DROP TABLE IF EXISTS `Users`;
                CREATE TABLE `Users` (
                  `Id` int(10) unsigned NOT NULL AUTO_INCREMENT, `key` enum('a','b\\'c') CHARACTER SET utf8mb4 NOT NULL DEFAULT 'a' COMMENT 'it\\'s; here',
                  `small` tinyint unsigned NOT NULL, `boss` int(10) unsigned DEFAULT NULL, `at` timestamp NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP,
                  `next` int GENERATED ALWAYS AS ((`small` + 1)) VIRTUAL, `unit` varchar(9) NOT NULL,
                  PRIMARY KEY (`Id`), KEY `k` (`boss`) USING BTREE, CONSTRAINT `f` FOREIGN KEY (`boss`) REFERENCES `Users` (`id`) ON DELETE SET NULL,
                  CONSTRAINT `c` CHECK ((`unit` in (_utf8mb4'kg',_utf8mb4'g')))
                ) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
                INSERT INTO `Users` VALUES (1,'\\'); CREATE TABLE decoy (a int);');
                DELIMITER ;;
                CREATE PROCEDURE p() BEGIN CREATE TABLE decoy (a int); END ;;
                DELIMITER ;
                """,
                ""))
        .doesNotContain("rowmill:");
    assertThat(Folders.names(dir.resolve("out")))
        .containsExactlyInAnyOrder("Users", "_SUCCESS", "_manifest.json");
    assertThat(
            DuckDb.query(
                dir,
                "SELECT list(DISTINCT key ORDER BY key), max(small), max(boss) < max(Id), count(DISTINCT unit) FROM '{dir}/out/Users/*.parquet'"))
        .containsExactly("[a, 'b\\'c']|255|true|2");

    assertThat(
            imported(
                """
                CREATE TABLE spark_catalog.default.events (id BIGINT NOT NULL COMMENT 'a, b', at TIMESTAMP, local TIMESTAMP_NTZ,
                  tags MAP<STRING, ARRAY<DECIMAL(10,2)>>, who STRUCT<name: STRING, `the age`: INT>, day DATE)
                USING delta PARTITIONED BY (day) TBLPROPERTIES ('a' = 'b');
                CREATE EXTERNAL TABLE IF NOT EXISTS `logs`(`line` string) PARTITIONED BY (`dt` string) CLUSTERED BY (line) INTO 4 BUCKETS STORED AS ORC
                """,
                ""))
        .doesNotContain("rowmill:");
    assertThat(
            DuckDb.query(
                dir, "SELECT column_type FROM (DESCRIBE FROM '{dir}/out/events/*/*.parquet')"))
        .containsExactly(
            "BIGINT",
            "TIMESTAMP WITH TIME ZONE",
            "TIMESTAMP",
            "MAP(VARCHAR, DECIMAL(10,2)[])",
            "STRUCT(\"name\" VARCHAR, \"the age\" INTEGER)",
            "DATE");
    assertThat(Folders.names(dir.resolve("out/logs")))
        .hasSize(12)
        .allMatch(name -> name.startsWith("dt="));
  }

  @Test
  void whatRowmillWouldRefuseIsNamedAndStopsNothingAndNamesStayText() throws Exception {
    String problems =
        imported(
            """
            CREATE TABLE a (id int PRIMARY KEY, code text CHECK (code ~ '(x)\\1'), "x
            seed: 1 #" int REFERENCES gone (id));
            CREATE TABLE b (id int PRIMARY KEY REFERENCES a);
            ALTER TABLE a ADD FOREIGN KEY (id) REFERENCES b;
            """,
            "");

    assertThat(problems)
        .contains("code has only its type", "in the cycle", "the files lack its table");
    assertThat(DuckDb.query(dir, "SELECT column_name FROM (DESCRIBE FROM '{dir}/out/a/*.parquet')"))
        .containsExactly("id", "code", "x\nseed: 1 #");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT 1; | s.sql | found no table
          CREATE TABLE t (a text DEFAULT 'x); | s.sql | line 1 has a quote that is never closed
          PGDMP | s.sql | pg_restore --schema-only
          CREATE TABLE t (a int); | s.sql --rows u=5 | --rows: there is no table 'u'
          CREATE TABLE t (a int); | s.sql -f s.sql --overwrite | is a source
          CREATE TABLE t (a int); | s.sql . | but not both
          CREATE TABLE t (a int); | none.sql | No such file
          """)
  void aWrongRequestIsRefused(String sql, String arguments, String reason) throws IOException {
    Files.writeString(dir.resolve("s.sql"), sql);

    Program.Exit exit = InProcess.rowmill(dir, "import " + arguments);

    assertThat(exit.err()).contains(reason);
    assertThat(exit.code()).isEqualTo(2);
  }

  /** Imports a dump, writes its tables into the folder out, and returns what the import said. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          create table t (at timestamp); create unique index on t ((at::date));                        | at::date
          create table `t` (`url` text, unique key p (`url`(2))) ENGINE=InnoDB;                        | `url`(2)
          create domain pos as int check (value < 5); create table t (ps pos[]);                       | elements of ps
          create table a (id int primary key); create table b (id int primary key check (id > 5000)); create table c (x int references a references b); | both a and b
          create table e (k int) partition by list (k); create table p partition of e default; alter table p add check (f(k)); | f(k)
          """)
  void whatWouldStopALoadIsNamed(String sql, String named) throws IOException {
    assertThat(imported(sql, "")).contains("not honoured", named);
  }

  private String imported(String sql, String flags) throws IOException {
    Files.writeString(dir.resolve("dump.sql"), sql);
    FileUtils.deleteDirectory(dir.resolve("out").toFile());
    String said =
        InProcess.rowmill(dir, "import dump.sql -f spec.yaml --overwrite " + flags)
            .succeeded()
            .err();
    InProcess.rowmill(dir, "spec.yaml --format parquet -f out").succeeded();
    return said;
  }

  /** The rows that DuckDB has taken into some tables. */
  private long loaded(String schema, String tables) throws SQLException {
    long rows = 0;
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(schema);
      for (String table : tables.split(" ", -1)) {
        rows +=
            statement.executeUpdate(
                "INSERT INTO %s BY NAME FROM '%s/out/%1$s/*.parquet'".formatted(table, dir));
      }
    }
    return rows;
  }
}
