package dev.rowmill.direct;

import static dev.rowmill.direct.InProcess.rowmill;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Specs, expressions, regular expressions, dumps and flags with a few tokens changed either run, or
 * are refused in Rowmill's own words. For a longer search, set -Drowmill.seeds=FROM:TO.
 */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FuzzTest {
  private static final int TRIALS = 10;
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\s+|.");
  private static final List<String> AWKWARD =
      List.of(
          "0 -1 1 2 63 65536 2147483648 9223372036854775807 1e19 1e309 1e-400 0.5 99% 100% 0000-00-00 9999-12-31 null NULL true é 😀 ' \" \\ ( ) [ ] { } , . : ; * + - ? | ^ $$ % /* --"
              .split(" "));

  private static final String COLUMNS =
      "n: {type: int, min: -9, max: 9, nulls: 10%}\n      d: {type: decimal, precision: 6, scale: 2}\n      at: timestamp\n      s: {type: string, length: 5}";
  private static final List<String> EXPRESSIONS =
      List.of(
          "CASE WHEN n BETWEEN 1 AND 5 THEN round(d * 1.5, 1) ELSE CAST(n % 3 AS decimal(9, 2)) END",
          "strftime(date_trunc('month', at) + INTERVAL (n) DAY, '%d/%m/%Y') || lpad(s, 9, 'x')",
          "s NOT LIKE 'a%' ESCAPE '!' OR coalesce(n, 0) IN (1, 2) AND EXTRACT(year FROM at) > 2010",
          "substring(split_part(md5(s), 'a', 2), 1, 4)::string || date_diff('day', DATE '2024-01-31', at)");
  private static final List<String> REGEXES =
      List.of(
          "(?i)[A-Z]{2}-[0-9]{4,6}",
          "(ab|c\\d+)*[^a-y&&[^0-9]]\\x41?", "\\Qa.b\\E(?:\\w|é){1,3}\\u00e9.");
  private static final String DUMP =
      """
      CREATE TYPE mood AS ENUM ('sad', 'ok');
      CREATE FUNCTION f() RETURNS int AS $$ SELECT 1; $$ LANGUAGE sql;
      CREATE TABLE a (id serial PRIMARY KEY, m mood, price numeric(6, 2) CHECK (price > 0 AND price < 50), tags text[]);
      CREATE TABLE b (a_id int NOT NULL, code char(2) CHECK (code IN ('DE', 'FR')), lo date, hi date, CHECK (lo <= hi), UNIQUE (a_id, code));
      ALTER TABLE ONLY b ADD CONSTRAINT fk FOREIGN KEY (a_id) REFERENCES a (id);
      """;

  @TempDir Path dir;

  static LongStream seeds() {
    return Seeds.orElse(3);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void changedInputRunsOrIsRefusedPlainly(long seed) throws IOException {
    Random random = new Random(seed);
    for (int trial = 0; trial < TRIALS; trial++) {
      String name =
          pick(
              List.of("shop/shop", "cdc/cdc", "clicks/stream", "sensors/sensors", "logs/logs"),
              random);
      String spec = Files.readString(Program.CHECKOUT.resolve("pipelines/" + name + ".yaml"));
      assertPlain("preview -", changed(spec.replaceAll("(?m)^ *#.*\n", ""), random));
      assertPlain("-", specWith("expr", changed(pick(EXPRESSIONS, random), random)));
      assertPlain("-", specWith("regex", changed(pick(REGEXES, random), random)));
      assertPlain(
          "preview -r 9 --range "
              + changed("2:5", random)
              + " "
              + changed("bs:20:1e3:z:7.5", random),
          "");
      String dump = changed(DUMP, random);
      Files.writeString(dir.resolve("dump.sql"), dump);
      assertPlain("import dump.sql", dump);
    }
  }

  @Test
  void aNameOfOnlyDotsIsAnUnknownType() throws IOException {
    Files.writeString(dir.resolve("dump.sql"), "CREATE TABLE t (a ., b int);");

    assertThat(rowmill(dir, "import dump.sql").succeeded().out()).contains("CHECK THIS");
  }

  private void assertPlain(String arguments, String input) {
    Program.Exit exit = rowmill(dir, arguments, input);

    assertThat(exit.err())
        .as("%s%n%s", arguments, input)
        .doesNotContain("--verbose tells more", "out of memory", "java.lang.");
    assertThat(exit.code() == 0 || exit.err().startsWith("rowmill: ")).as(exit.err()).isTrue();
  }

  private static String specWith(String key, String text) {
    return "tables:\n  t:\n    rows: 50\n    columns:\n      %s\n      x: {%s: '%s'}\n"
        .formatted(COLUMNS, key, text.replace("'", "''"));
  }

  /** A token becomes an awkward one or another of the text, is followed by one, or is lost. */
  private static String changed(String text, Random random) {
    List<String> tokens =
        new ArrayList<>(TOKEN.matcher(text).results().map(MatchResult::group).toList());
    for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
      int at = random.nextInt(tokens.size());
      String other = pick(random.nextBoolean() ? AWKWARD : tokens, random);
      tokens.set(at, pick(List.of(other, other, tokens.get(at) + other, ""), random));
    }
    return String.join("", tokens);
  }

  private static String pick(List<String> some, Random random) {
    return some.get(random.nextInt(some.size()));
  }
}
