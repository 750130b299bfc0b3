package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.rowmill.contract.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A spec from data gives data like it, as DuckDB measures both, and none of its rare strings. */
class ImportDataTest {
  private static final String ROWS =
      IntStream.rangeClosed(1, 90)
          .mapToObj(i ->
              "%d,%s,%d.5,2024-03-%02d\n"
                  .formatted(i, List.of("Oslo", "Köln", "a b").get(i % 3), 7 * i, 1 + i % 28))
          .collect(Collectors.joining());
  private static final String CLEAN = "id,city,amount,day\n" + ROWS;

  @TempDir Path dir;

  @Test
  void aRoundTripKeepsEachColumnsStatisticsAndTheSize() throws Exception {
    rowmill(
        Program.CHECKOUT.resolve("pipelines/cdc/cdc.yaml")
            + " --scale 0.05 --format parquet -f source");
    copy(
        """
        SELECT i AS id, CASE WHEN hash(i, 1) % 9 > 0 THEN round(exp(hash(i, 2) % 9000 / 1000), 2) END AS price, (hash(i, 3) % 3000) ** 2 AS scattered,
          CASE WHEN hash(i, 8) % 5 = 0 THEN hash(i, 9) % 20 * 4 WHEN hash(i, 8) % 5 < 3 THEN hash(i, 9) % 80 ELSE hash(i, 9) % 3000 END::INT AS rounded,
          floor(exp(hash(i, 4) % 8000 / 1000))::INT AS skewed, 'u' || floor(exp(hash(i, 5) % 9000 / 1000)) AS name, md5((i % 7000)::TEXT) AS digest,
          TIMESTAMP '2024-01-01' + INTERVAL (i * 30 + hash(i, 6) % 900) SECOND AS seen, {'a': i % 3, 'b': [hash(i) % 5, 7]} AS nested, hash(i, 7) % 5 = 0 AS flag
        FROM range(60000) t (i)\
        """,
        "made.parquet");

    rowmill("import made.parquet -f made.yaml");
    rowmill("made.yaml --format parquet -f again");
    rowmill("import source -f spec.yaml");
    rowmill("spec.yaml --format parquet -f copy");

    assertAlike(
        "made.parquet",
        "again/made/*.parquet",
        "id price scattered rounded skewed name digest seen flag nested.a");
    assertAlike(
        "source/orders/*.parquet",
        "copy/orders/*.parquet",
        "id customer ship_to placed status total");
    assertAlike("source/lines/*.parquet", "copy/lines/*.parquet", "order_id line amount");
    for (String table : List.of("customers", "orders", "lines")) {
      assertThat(FileUtils.sizeOfDirectory(dir.resolve("copy/" + table).toFile()))
          .isCloseTo(
              FileUtils.sizeOfDirectory(dir.resolve("source/" + table).toFile()),
              withinPercentage(25));
    }
  }

  @Test
  void keysAreFoundAndHoldAtAHundredTimesTheRows() throws Exception {
    copy(
        "SELECT 'C' || lpad(i::TEXT, 3, '0') AS code, 3 * i + 7 AS person_no FROM range(300) t (i)",
        "people.csv");
    copy(
        "SELECT i + 1 AS id, 'C' || lpad((hash(i) % 300)::TEXT, 3, '0') AS buyer, 3 * (hash(i, 1) % 250) + 7 AS person_no, 1 + hash(i, 2) % 9 AS count FROM range(2000) t (i)",
        "sales.jsonl");

    rowmill("import people.csv sales.jsonl -f spec.yaml");
    rowmill("spec.yaml --scale 100 --format parquet -f out");

    assertThat(
            Files.readString(dir.resolve("spec.yaml"))
                .lines()
                .filter(line -> line.contains("references")))
        .map(line -> line.strip().replaceAll("[,}].*", ""))
        .containsExactly(
            "buyer: {references: people.code", "person_no: {references: people.person_no");
    assertThat(
            DuckDb.query(
                dir,
                """
                WITH p AS (FROM '{dir}/out/people/*.parquet') SELECT count(DISTINCT id), (SELECT count(DISTINCT code) FROM p), (SELECT count(DISTINCT person_no) FROM p),
                  count(*) FILTER (buyer NOT IN (SELECT code FROM p) OR person_no NOT IN (SELECT person_no FROM p)) FROM '{dir}/out/sales/*.parquet'\
                """))
        .containsExactly("200000|30000|30000|0");
  }

  /** Short codes fill their whole pattern, and some strings end as the first marks do. */
  @Test
  void noRareStringIsInTheSpecOrComesOutOfIt() throws Exception {
    copy(
        """
        SELECT chr((65 + i % 26)::INT) || chr((65 + i // 26 % 26)::INT) || (CASE WHEN i % 2 = 0 THEN 'x' ELSE '_' END) AS code, lpad((i % 1000)::TEXT, 3, '0') AS digits,
          CASE WHEN i < 19 THEN 'secret-nineteen' WHEN i < 39 THEN 'twenty' WHEN i = 40 THEN 'secret-one' ELSE 'usual' END AS kind,
          'p' || i || '@example.test' AS email, ['often', 'secret-element' || i][1:(CASE WHEN i < 5 THEN 2 ELSE 1 END)] AS list,
          MAP {CASE WHEN i < 3 THEN 'secret-key' ELSE 'key' END: i} AS map, {'field': 'secret-field' || (i % 2999)} AS struct, chr((97 + i % 26)::INT) || chr((97 + i // 26 % 26)::INT) AS pair
        FROM range(3000) t (i)\
        """,
        "t.parquet");
    rowmill("import t.parquet -f spec.yaml");
    rowmill("spec.yaml --scale 30 -f more.parquet");
    String strings =
        "SELECT unnest([code, digits, kind, email, struct.field, pair] || list || map_keys(map)) AS s FROM '{dir}/%s.parquet'";
    String rare = "SELECT s FROM (" + strings.formatted("t") + ") GROUP BY s HAVING count(*) < 20";

    assertThat(
            DuckDb.query(
                dir,
                "SELECT count(*) > 7000, count(*) FILTER (s IN ("
                    + strings.formatted("more")
                    + ")) FROM ("
                    + rare
                    + ")"))
        .containsExactly("true|0");
    String spec = Files.readString(dir.resolve("spec.yaml"));
    assertThat(spec)
        .contains("twenty", "usual", "often")
        .doesNotContain("secret-nineteen", "secret-one", "secret-key", "secret-element");
    assertThat(DuckDb.query(dir, rare + " AND length(s) > 3")).noneMatch(spec::contains);
  }

  static Stream<String> asPeopleSaveIt() {
    return Stream.of(
        "\uFEFF" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(',', ';').replace(".5", ",5").replaceAll("2024-03-(\\d+)", "$1.03.2024"),
        CLEAN.replace(',', '\t').replaceAll("2024-03-(\\d+)", "03/$1/2024"),
        "Sales,,,\n\n" + CLEAN.replace("\n5,", "\n,,,\n\n5,") + ",,,\n",
        CLEAN.replace(",", ", "),
        CLEAN.replaceAll("([^,\n]+)", "\"$1\"").replaceAll("2024-03-(\\d+)", "$1 Mar 2024"));
  }

  @ParameterizedTest
  @MethodSource("asPeopleSaveIt")
  void aFileAsPeopleSaveItGivesTheSpecOfTheCleanOne(String text) throws IOException {
    assertThat(imported(text).succeeded().out())
        .contains("rows: 90", "day: {type: date", "amount: {type: double")
        .isEqualTo(imported(CLEAN).out());
  }

  @Test
  void whatCouldMeanTwoThingsIsNamed() throws IOException {
    assertThat(imported("day\n01/02/2024\n03/04/2024\n").err())
        .contains("t.csv", "day has dates that could have the day or the month first");
    assertThat(imported("a;b\nx;1,234\ny;2,500\n").err())
        .contains("b has numbers in which a point or comma could mark decimals or thousands");
    assertThat(imported(ROWS).err()).contains("line 1: this is a row and no header");
    assertThat(imported(CLEAN + "Total,,9,\n").succeeded().err()).contains("id is taken as text");
  }

  @Test
  void aStringIsRareByItsRowsHoweverOftenAnArrayRepeatsIt() throws Exception {
    copy(
        "SELECT CASE WHEN i = 7 THEN list_resize(['secret'], 25, 'secret') ELSE ['usual'] END AS tags FROM range(500) t (i)",
        "t.parquet");
    assertThat(InProcess.rowmill(dir, "import t.parquet").succeeded().out())
        .contains("usual")
        .doesNotContain("secret");
  }

  @Test
  void aJunctionKeepsItsKeyWhereItsRowsStandByParent() throws Exception {
    copy("SELECT i + 1 AS id FROM range(40) t (i)", "users.parquet");
    copy("SELECT i + 1 AS id FROM range(30) t (i)", "roles.parquet");
    copy(
        "SELECT i // 15 + 1 AS user_id, i * 2 % 30 + 1 AS role_id FROM range(600) t (i)",
        "grants.parquet");
    rowmill("import users.parquet roles.parquet grants.parquet -f spec.yaml");
    rowmill("spec.yaml --table grants -f more.parquet");
    assertThat(number("SELECT count(DISTINCT (user_id, role_id)) FROM '{dir}/more.parquet'"))
        .isEqualTo(600);
  }

  @Test
  void floatsOfManyMagnitudesKeepTheirMedian() throws Exception {
    copy("SELECT exp(i * 7919 % 5000 / 250)::FLOAT AS size FROM range(5000) t (i)", "t.parquet");
    rowmill("import t.parquet -f spec.yaml");
    rowmill("spec.yaml -f more.parquet");
    assertThat(number("SELECT ln(median(size)) FROM '{dir}/more.parquet'")).isBetween(9.5, 10.5);
    assertThat(number("SELECT ln(quantile_disc(size, 0.1)) FROM '{dir}/more.parquet'"))
        .isBetween(1.5, 2.5);
  }

  private void assertAlike(String source, String copy, String columns) throws SQLException {
    for (String column : columns.split(" ", -1)) {
      String both =
          "WITH a AS (SELECT %1$s AS v FROM '{dir}/%2$s'), b AS (SELECT %1$s AS v FROM '{dir}/%3$s') "
              .formatted(column, source, copy);
      String top =
          "(SELECT row_number() OVER (ORDER BY count(*) DESC) AS place, count(*) AS n FROM %s WHERE v IS NOT NULL GROUP BY v ORDER BY place LIMIT 10)";
      assertThat(
              number(
                  both
                      + "SELECT abs((SELECT count(v) / count(*) FROM a) - (SELECT count(v) / count(*) FROM b))"))
          .as("nulls of %s", column)
          .isLessThan(0.005);
      assertThat(
              number(
                  both
                      + "SELECT (SELECT count(DISTINCT v) FROM b) / (SELECT count(DISTINCT v) FROM a)"))
          .as("distinct %s", column)
          .isBetween(0.95, 1.05);
      // A count below a thousand varies by more than a tenth by chance.
      assertThat(
              number(
                  both
                      + "SELECT coalesce(max(abs(y.n / x.n - 1)), 0) FROM "
                      + top.formatted("a")
                      + " x JOIN "
                      + top.formatted("b")
                      + " y USING (place) WHERE x.n > 1000"))
          .as("top of %s", column)
          .isLessThan(0.1);
      assertThat(
              number(
                  both
                      + """
                      SELECT coalesce(max(abs(gap)), 0) FROM (SELECT sum(sum(w)) OVER (ORDER BY v) AS gap FROM (
                        SELECT v, 1 / count(*) OVER () AS w FROM a WHERE v IS NOT NULL UNION ALL SELECT v, -1 / count(*) OVER () FROM b WHERE v IS NOT NULL) WHERE typeof(v) <> 'VARCHAR' GROUP BY v)\
                      """))
          .as("distance of %s", column)
          .isLessThan(0.02);
    }
  }

  private double number(String sql) throws SQLException {
    return Double.parseDouble(DuckDb.query(dir, sql).get(0));
  }

  private void copy(String query, String file) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("COPY (" + query + ") TO '" + dir.resolve(file) + "'");
    }
  }

  private Program.Exit imported(String csv) throws IOException {
    Files.writeString(dir.resolve("t.csv"), csv);
    return InProcess.rowmill(dir, "import t.csv");
  }

  private void rowmill(String arguments) {
    InProcess.rowmill(dir, arguments).succeeded();
  }
}
