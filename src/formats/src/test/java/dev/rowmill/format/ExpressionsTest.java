package dev.rowmill.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.Generated;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.expr.RowFailedException;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.write.FileEncoder;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Expressions against DuckDB evaluating the same text over the same rows. */
class ExpressionsTest {
  private static final int ROWS = 200;
  private static final String INPUTS =
      """
      i: {values: [0, 1, -1, 2, 3, 7, -15, 100], nulls: 15%}, big: {values: [0, -1, 2147483647, -2147483648]}, number: {type: long, min: -1e12, max: 1e12, nulls: 15%},
      price: {type: decimal, precision: 9, scale: 2, min: -50, max: 50, step: 0.25, nulls: 15%}, wide: {type: decimal, precision: 28, scale: 8, min: -1e15, max: 1e15},
      value: {values: [0.0, 0.5, -1.5, 2.5, 1e10, -0.125], nulls: 15%}, type: {values: ['', a, Ab, 'Éß😀z', "it's", '12'], nulls: 15%}, s: {type: string, length: {min: 1, max: 40}},
      date: {values: [2024-01-31, 2024-02-29, 1969-12-31, 2000-01-01], nulls: 15%}, ts: {type: timestamp, min: 1960-01-01, max: 2030-01-01, step: 1ms}, no: {type: boolean, nulls: 15%},
      f: {type: float, values: [0.1, 0.3, 0.5, -2.7, 16777216], nulls: 15%}, tenth: {type: float, min: 0, max: 0.5, step: 0.1}\
      """;

  /**
   * For each type its columns and literals, and then its forms, in which a letter in braces stands
   * for an expression of that type.
   */
  private static final Map<Character, List<String>> GRAMMAR =
      Map.of(
          'i',
              List.of(
                  "i;i;big;number;3;0;-2",
                  "({i} + {i});({i} - {i});({i} * {i});({i} % {i});mod({i}, 7);-({i});abs({i});length({s});year({d});month({t});day({d});({d} - {d});CAST({n} AS int);CAST({r} AS bigint);extract(hour FROM {t});round({i}, -1);sign({n});sign({r})"),
          'n',
              List.of(
                  "price;price;wide;0.05;-1.5",
                  "({n} + {n});({n} - {i});({i} * {n});(price * {n});({n} % 0.75);round({n}, 1);round({n});floor({n});ceil({n});abs({n});CAST({i} AS decimal(20, 3));CAST({n} AS decimal(30, 1));CAST(value AS decimal(18, 2))"),
          'r',
              List.of(
                  "value;2.5e0",
                  "({r} + {i});({r} * price);({i} / 4);(price / {i});round({r});floor({r});abs({r});CAST({i} AS double)"),
          's',
              List.of(
                  "type;type;s;'x';''",
                  "({s} || {s});({s} || CAST({i} AS varchar));lower({s});upper(s);substring({s}, 2);substring({s}, greatest(i, -1), 2);substring({s}, 2, i);substring({s} FROM 1 FOR 3);lpad({s}, 5, 'é-');rpad({s}, 3, '*');CAST(price AS varchar);CAST({d} AS varchar);CAST({b} AS varchar);left({s}, i);right({s}, i);replace({s}, type, {s});replace(s, 'a', '');trim({s}, 'aÉz');split_part({s}, 'a', i);concat({s}, i, {s});md5({s});strip_accents({s})"),
          'f', List.of("f;f;tenth;0.3;0.1", "-({f});abs({f});CAST({f} AS float)"),
          'd', List.of("date;DATE '2020-02-29'", "({d} + i);({d} - 30);CAST({t} AS date)"),
          't',
              List.of(
                  "ts;TIMESTAMP '2024-01-31 23:59:59'",
                  "({t} + INTERVAL 1 MONTH);({d} - INTERVAL '2 years');({t} + INTERVAL (i) HOUR);({t} - INTERVAL '90' SECOND);CAST({d} AS timestamp)"),
          'b',
              List.of(
                  "no;true;false",
                  "({b} AND {b});({b} OR {b});(NOT {b});({i} < {n});({r} >= {i});({f} <= {f});({f} = {f});({f} > value);({f} IN (0.1, 0.3));({f} BETWEEN 0.1 AND 0.3);(f < 16777217);({s} = {s});({s} <= {s});({d} <> {t});({d} > '2000-01-01');({n} IS NULL);({s} IS NOT NULL);({i} BETWEEN 0 AND {i});({i} IN (1, 3, NULL));({s} NOT IN ('a', 'x'));({s} LIKE '%a%');({s} NOT LIKE '_ß%' || type);({s} LIKE {s})"));

  private static final String FOR_ANY_TYPE =
      "CASE WHEN {b} THEN {x} ELSE {x} END;CASE WHEN {b} THEN {x} WHEN {b} THEN NULL END;CASE i WHEN 1 THEN {x} ELSE {x} END;coalesce({x}, {x});nullif({x}, {x});least({x}, {x});greatest({x}, {x}, {x})";

  private static Connection duckDb;

  @BeforeAll
  static void load(@TempDir Path dir) throws Exception {
    Path file = dir.resolve("t.parquet");
    try (FileChannel out =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      FileEncoder.writeStream(
          List.of(TableGenerator.of(Selection.of(Generated.table(ROWS, INPUTS)))),
          FormatSettings.of(Parquet.DEFAULT),
          1,
          ByteSink.to(out));
    }
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    try (Statement statement = duckDb.createStatement()) {
      statement.execute(
          "SET TimeZone = 'UTC'; CREATE TABLE t AS SELECT * REPLACE (ts::TIMESTAMP AS ts) FROM '"
              + file
              + "'");
    }
  }

  @AfterAll
  static void close() throws SQLException {
    duckDb.close();
  }

  @ParameterizedTest
  @ValueSource(chars = {'i', 'n', 'r', 'f', 's', 'd', 't', 'b'})
  void randomExpressionsAgreeWithDuckDb(char type) {
    Random random = new Random(type);
    int compared = 0;
    for (int trial = 0; trial < 150; trial++) {
      String sql = expression(random, type, 1 + trial % 3);
      List<Object> expected;
      try {
        expected =
            Readers.query(duckDb, "SELECT " + sql + " FROM t").stream()
                .map(row -> row.get(0))
                .toList();
      } catch (SQLException overflow) {
        // DuckDB's decimals are narrower, and it also fails in branches that no row takes.
        assertThat(overflow.getMessage())
            .as(sql)
            .matches("(?s).*(Out of Range|Conversion Error|Overflow|by zero).*");
        continue;
      }
      try {
        List<Object> values = evaluate(sql);
        for (int row = 0; row < ROWS; row++) {
          assertThat(comparable(values.get(row)))
              .as("%s in row %d", sql, row)
              .isEqualTo(comparable(expected.get(row)));
        }
        compared++;
      } catch (RowFailedException e) {
        // DuckDB gives a null or an infinity.
        assertThat(e).as(sql).hasMessageMatching("t\\.x, row \\d+: (division by zero|overflow.*)");
        assertThat(sql).containsPattern(e.getMessage().contains("zero") ? "[%/]" : "big");
      }
    }
    assertThat(compared).isGreaterThan(90);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "- -i",
        "- - -i * +-2",
        "i = 3 IS NULL",
        "i IS NULL IS NULL",
        "i IS NULL = no",
        "'x' || i + 1",
        "i + 1 || 'x' || i * 2",
        "NOT i = 3 IS NULL",
        "NOT no AND no OR NOT no",
        "no = NOT no",
        "i IN (1, 2) AND no",
        "no = i IN (1, 2)",
        "no = i BETWEEN 1 AND 3",
        "i NOT BETWEEN 0 AND 1 + 1 OR no",
        "s || 'a' = s",
        "-i::bigint * 2",
        "i - 1 - 2 * 3 % 4",
        "i ISNULL",
        "f IN (0.3, 1e-1)",
        "f BETWEEN 1e-1 AND 0.3",
        "i + INT '3'",
        "CASE 'a' WHEN type THEN 1 END",
        "i<-1",
        "i == 1 -- one",
        "i /* plus */ + .5",
        "length('\\\\''')",
        "ts + INTERVAL 1 DAY - INTERVAL '2' HOUR",
        "INTERVAL '1 M' + ts",
        "price::decimal(9, 1)::double precision",
        "I + \\\"i\\\"",
        "CASE WHEN no THEN 9223372036854775807 ELSE -9223372036854775807 - 1 END < number",
        "'12345678' || type < '12345678' || s",
        "'1234567' || type >= '1234567a'",
        "'1234567812345678' || type = '1234567812345678a'",
        "-value = value * 0",
        "wide > price",
        "greatest(wide, price, i)",
        "CASE WHEN no THEN value ELSE tenth END",
        "floor(price) * 10000 + ceil(price) * 100 + round(price, 1)",
        "round(number * 900000.5)",
        "hour(ts) * 10000 + minute(ts) * 100 + second(ts)",
        "year(ts) * 10000 + month(ts) * 100 + day(ts)"
      })
  void operatorsBindAsDuckDbsDo(String sql) throws SQLException {
    String unescaped = sql.replace("\\\"", "\"").replace("\\\\", "\\");
    assertThat(evaluate(sql).stream().map(ExpressionsTest::comparable).toList())
        .isEqualTo(
            Readers.query(duckDb, "SELECT " + unescaped + "\nFROM t").stream()
                .map(row -> comparable(row.get(0)))
                .toList());
  }

  /** Each call is made for all combinations of the values. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "replace(a, b, 'é!')",
        "replace(a, b, '')",
        "replace(a, 'a', b)",
        "trim(a)",
        "ltrim(a)",
        "rtrim(a, b)",
        "trim(a, b)",
        "left(a, n)",
        "right(a, n)",
        "concat(a, n, b, NULL)",
        "split_part(a, b, n)",
        "strip_accents(a)",
        "md5(a)",
        "a LIKE b",
        "a NOT LIKE b || '%'",
        "a LIKE '%' || b",
        "a ILIKE 'A%'",
        "a LIKE '%_a_%'",
        "a LIKE '%!%%' ESCAPE '!'",
        "to_json(a)::varchar",
        "to_json(n)::varchar",
        "sign(x)",
        "sign(n)",
        "pi()",
        "sin(x)",
        "cos(x)",
        "exp(least(x, 700))",
        "ln(nullif(abs(x), 0))",
        "log10(nullif(abs(x), 0))",
        "sqrt(abs(x))",
        "pow(least(x, 9), nullif(abs(n), 100))",
        "power(abs(x), 0.5)"
      })
  void functionsGiveDuckDbsResultsOnEdgeValues(String sql, @TempDir Path dir) throws Exception {
    Spec spec =
        Generated.table(
            6000,
            """
            a: {values: ['', a, aa, aaa, 'a,b,,c,', ' a b ', "\\u00a0\\ta\\u3000", 'Éß😀z', "e\\u0301", 'ǖøłṩ한', '50%', 'x"\\', 'abcdefghijklmnop,qa'], nulls: 5%},
            b: {values: ['', a, aa, ',', ',,', '%', '_', 'a%', '😀', ' É', '___'], nulls: 5%},
            n: {values: [0, 1, -1, 2, -2, 4, -5, 100, -100], nulls: 5%},
            x: {values: [0.0, -0.0, 1.0, -1.0, 0.5, 1e-300, 3.141592653589793, 1000.0, 1e22, -745.0], nulls: 5%},
            c: {expr: "\
            """
                + sql
                + "\"}");
    Path file = Readers.write(dir, Parquet.DEFAULT, TableGenerator.of(Selection.of(spec)));
    // Libraries may differ in the last bit of a transcendental function.
    String differs =
        sql.matches("(sin|cos|exp|ln|log10|pow|power)\\(.*")
            ? "(c IS NULL) <> (expected IS NULL) OR abs(c - expected) > 3e-16 * abs(expected)"
            : "c IS DISTINCT FROM expected";
    assertThat(
            Readers.query(
                duckDb,
                "SELECT DISTINCT * FROM (SELECT *, %s AS expected FROM '%s') WHERE %s LIMIT 5"
                    .formatted(sql, file, differs)))
        .isEmpty();
  }

  @Test
  void theLongestExpressionsWorkInTheLongestChain() {
    String columns =
        IntStream.range(0, 90)
            .mapToObj(i -> "c" + i + ": {expr: 'c" + (i + 1) + " + 1".repeat(500) + "'}, ")
            .collect(Collectors.joining());
    assertThat(Generated.columns(Generated.table(1, columns + "c90: {values: [7]}"), "t").get("c0"))
        .containsExactly(7 + 90 * 500);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          10 / (n - 5)                          | t.x, row 5: division by zero
          1.5 % (n - 7)                         | t.x, row 7: division by zero
          n * 1000000000                        | t.x, row 3: overflow: the value does not fit the type int
          n * 4611686018427387904               | t.x, row 2: overflow: the value does not fit the type long
          CAST(n * 25 AS decimal(3, 1))         | t.x, row 4: overflow: the value does not fit the type decimal(3,1)
          DATE '9999-12-30' + n                 | t.x, row 2: overflow: the value does not fit the type date
          ln(3 - n)                             | t.x, row 3: only a number above 0 has a logarithm
              sqrt(3 - n)                           | t.x, row 4: a negative number has no square root
              pow(3 - n, 0.5)                       | t.x, row 4: a negative number has no power of a fraction
              running_sum(n + 2305843009213693952)  | t.x, row 3: overflow: the value does not fit the type long
              n * 1e308                             | t.x, row 2: overflow: the value does not fit the type double
          `CAST('x' || n AS int)`               | t.x, row 0: 'x0' is not a number such as 12, -0.5 or 1e6
          """)
  void aValueThatDoesNotExistNamesItsColumnAndRow(String sql, String message) {
    assertThatThrownBy(() ->
            Generated.columns(
                Generated.table(9, "n: {type: int, sequence: true}, x: {expr: \"" + sql + "\"}"),
                "t"))
        .hasMessage(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CASE WHEN i <> 0 THEN 6 / i END",
        "i = 0 OR 6 / i > 1",
        "coalesce(i, 6 / i)",
        "6 / nullif(i, 0)"
      })
  void aBranchThatNoRowTakesCannotFail(String sql) {
    assertThat(evaluate(sql)).hasSize(ROWS).anyMatch(Objects::nonNull);
  }

  @Test
  void aCellThatIsSkippedLeavesTheOthersWritable() throws IOException {
    assertThat(
            csv(
                "tables: {t: {rows: 300, columns: {a: {type: int, min: 1, max: 9, nulls: 30%}, b: {expr: 'greatest(a, a) - 1'}}}}"))
        .containsOnly(",", "1,0", "2,1", "3,2", "4,3", "5,4", "6,5", "7,6", "8,7", "9,8");
  }

  @Test
  void aParentThatNoRowPicksCannotFail() throws IOException {
    assertThat(
            csv(
                "tables: {p: {rows: 3, columns: {id: {type: int, sequence: true}, r: {expr: '6 / id'}}}, t: {rows: 300, columns: {r: {references: p.r, weights: [0, 1, 1]}}}}"))
        .containsOnly("6.0", "3.0");
  }

  @Test
  void onlyExtremeDoublesGetAnExponentAndANameCanHoldADot() throws IOException {
    assertThat(
            csv(
                "tables: {t: {rows: 4, columns: {a.b: {values: [2e7, 1.5e-4, 1e21, 9e-7], sequence: true, hidden: true}, c: {expr: '-\"a.b\"'}}}}"))
        .containsExactly("-20000000.0", "-0.00015", "-1.0E21", "-9.0E-7");
  }

  @Test
  void whatTheParserWouldDropOrOverflowOnIsRefused() {
    assertThatThrownBy(() -> evaluate("i // 2")).hasMessageContaining("// is no operator");
    assertThatThrownBy(() -> evaluate("abs(i" + "+i".repeat(1500) + ")"))
        .hasMessageContaining("number of operators");
  }

  @Test
  void pigTextRefusesADerivedTextThatCouldReadAsNull() {
    TableGenerator table =
        TableGenerator.of(
            Selection.of(Generated.table(3, "a: {values: ['NULL']}, b: {expr: lower(a)}"), "t"));
    assertThatThrownBy(() -> FormatSettings.of(new PigText(",", "null")).check(table.slice()))
        .hasMessageContaining("column b could look like a null");
  }

  private static List<String> csv(String spec) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    FileEncoder.writeStream(
        List.of(TableGenerator.of(Selection.of(Generated.spec(spec), "t"))),
        FormatSettings.of(new Csv(",", "", false)),
        1,
        ByteSink.to(Channels.newChannel(out)));
    return out.toString(UTF_8).lines().toList();
  }

  private static List<Object> evaluate(String sql) {
    return Generated.columns(Generated.table(ROWS, INPUTS + ", x: {expr: \"" + sql + "\"}"), "t")
        .get("x");
  }

  /** Numbers by their value, and doubles to twelve digits. */
  private static Object comparable(Object value) {
    if (value instanceof Number number) {
      return new BigDecimal(number.toString())
          .round(value instanceof Double ? new MathContext(12) : MathContext.UNLIMITED)
          .stripTrailingZeros();
    }
    return value instanceof Timestamp time
        ? time.toLocalDateTime().toInstant(ZoneOffset.UTC)
        : value;
  }

  private static String expression(Random random, char type, int depth) {
    String forms =
        depth == 0
            ? GRAMMAR.get(type).get(0)
            : random.nextInt(4) == 0
                ? FOR_ANY_TYPE.replace("{x}", "{" + type + "}")
                : GRAMMAR.get(type).get(1);
    List<String> choices = List.of(forms.split(";"));
    return Pattern.compile("\\{(.)}")
        .matcher(choices.get(random.nextInt(choices.size())))
        .replaceAll(slot -> expression(random, slot.group(1).charAt(0), random.nextInt(depth)));
  }
}
