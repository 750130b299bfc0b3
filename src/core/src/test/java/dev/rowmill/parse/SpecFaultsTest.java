package dev.rowmill.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.Generated;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpecFaultsTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {type: int, mni: 1}                                | unknown key 'mni'; did you mean 'min'?
          {type: int, type: long}                            | the key 'type' is repeated
          {type: innt}                                       | did you mean 'int'?
          {min: 1}                                           | say which values it has
          {type: uuid, min: 1}                               | min means nothing for a column of this type
          {values: [a], cardinality: 1}                      | cardinality means nothing for a column with values
          {type: int, orphans: 1%}                           | orphans means nothing
          {template: a, distribution: zipf}                  | distribution means nothing
          {values: [a], pattern: b}                          | values and pattern conflict
          {type: int, unique: true, distribution: zipf, max: 9} | unique and distribution conflict
          {type: int, sorted: true, shuffle: true}           | sorted and shuffle conflict
          {type: int, max: 9, follows: k, weights: [1]}      | follows and weights conflict
          {type: int, max: 3000000000}                       | outside the type int, which goes from -2147483648 to 2147483647
          {type: int, cardinality: 3B}                       | would pass 2147483647
          {type: int, min: 1.5}                              | '1.5' is not a whole number
          {type: int, min: 5, max: 4}                        | the minimum 5 is above the maximum 4
          {type: int, max: 1,000}                            | a comma ends a value inside braces
          {type: decimal, precision: 5, scale: 2, max: 1000} | outside the type decimal(5,2)
          {type: decimal, precision: 39}                     | from 0 to 38
          {type: double, max: "1,5"}                         | could mark decimals or thousands
          {type: float, min: 1e6, max: 2e6, step: 0.001}     | no finer than the type
          {type: date, min: 01/02/2024}                      | could have the day or the month first
          {type: date, min: 2024-02-30}                      | is not a date
          {type: date, step: 1h}                             | no finer than the type
          {type: timestamp, step: 5}                         | is not a duration
          {type: int, nulls: 7}                              | did you mean 7%?
          {type: int, nulls: 1}                              | did you mean 1% or 100%?
          {type: int, nulls: 101%}                           | from 0% to 100%
          {type: boolean, sequence: true}                    | 10 rows need as many different keys, but there are only 2 values
          {type: int, max: 10, cover: true}                  | cover needs a row for each of the 11 values
          {type: long, distribution: zipf}                   | zipf needs to know how many values
          {type: string, cardinality: 5, distribution: {type: normal}} | normal needs a range
          {type: int, distribution: {type: normal, mean: 1}} | the key stddev is missing
          {type: int, max: 9, distribution: {type: zipf, mean: 1}} | mean means nothing for a zipf distribution
          {type: int, max: 9, distribution: {type: normal, mean: 1e6, stddev: 1}} | puts no weight on the range from 0 to 9
          {type: int, max: 9, distribution: {type: hotspot, keys: 10, share: 1%}} | hot keys must be from 1 to 9
          {values: [a, b], weights: [1]}                     | 1 weights for 2 values
          {values: [a, b], weights: [1, -1]}                 | cannot be negative
          {values: [a, b], weights: [0, 0]}                  | must add up to more than 0
          {values: [a, null]}                                | null is no value
          {values: [a, b, c, d, e, f, g, h, i, a], unique: true} | needs values without repeats
          {values: [a], sorted: true}                        | sorted needs a range
          {references: q.id}                                 | there is no table 'q'
          {references: t.kk}                                 | there is no column 'kk' in t; did you mean 'k'?
          {references: t.c}                                  | in the cycle t.c -> t.c
          {references: t.k, orphans: 1%}                     | orphans need t.k to have unique: true or sequence: true
          {references: t.k, unique: true}                    | t.k is not unique or a sequence
          {references: t.k, unused: 100%}                    | no parent row
          {values: [a], follows: k}                          | it has 1 keys and k has 3
          {after: k, max: 1h}                                | plain numbers
          {after: k, max: 2147483647}                        | plus the greatest offset is outside the type int
          {template: "{k"}                                   | has no partner
          {position: true}                                   | needs a table with rows: {per
          {type: array, of: {type: int, unique: true}}       | do not work inside an array or map
          {type: array, size: 4B, of: int}                   | from 0 to 2,000,000
          {type: array, size: 1M, of: {type: array, size: 1M, of: int}} | largest possible value
          {type: map, size: 3, keys: boolean, of: int}       | a map of 3 entries needs as many different keys
          {file: missing.txt}                                | missing.txt: No such file
          {faker: name.fulName}                              | did you mean 'fullName'?
          {faker: timeAndDate.birthday}                      | reads the clock
          {faker: name.getClass}                             | there is no method of name
          {faker: "#{date.past '1','DAYS'}"}                 | expected a provider and its method
          {faker: name.fullName, locale: xx}                 | has no locale 'xx'
          {expr: "k +"}                                      | ends too early
          {expr: "k + 'a'"}                                  | + needs numbers
          {expr: "kk"}                                       | did you mean 'k'?
          {expr: "rnd(k)"}                                   | there is no function rnd
          {expr: "(SELECT 1)"}                               | cannot go on with '1'
          {expr: "abs(DISTINCT k)"}                          | cannot go on with 'k'
          {expr: "1; DROP TABLE t"}                          | ';' has no meaning
          {expr: "k + INTERVAL 'x' DAY"}                     | expected an interval such as
          {expr: "INTERVAL 1 DAY"}                           | can only be added to a date
          {type: date, step: 1M, sequence: true}             | write 1mo for a month, 1min for a minute, or 1000000d
          {type: date, step: 1m}                             | '1m' is ambiguous
          {type: timestamp, step: 1M}                        | '1M' is ambiguous
          {type: timestamp, step: 2d1M}                      | '2d1M' is ambiguous
          {type: date, distribution: {type: exponential, mean: 3M}} | '3M' is ambiguous
          {type: date, distribution: {type: lognormal, median: 1980-01-01, sigma: 1}} | starts at min, which is 2000-01-01
          {type: float, step: 0.001, distribution: {type: normal, mean: 1M, stddev: 1}} | cannot hold this step
          {type: int, max: 330.000}                          | write 330000 for thousands
          {type: int, cardinality: 1.000}                    | write 1000 for thousands
          {type: int, values: [330.000]}                     | write 330000 for thousands
          {type: int, step: 2.000}                           | write 2000 for thousands
          {type: double, cardinality: 1000, distribution: {type: lognormal, median: 40, sigma: 2}} | too few to show its shape
          {type: timestamp, max: 1990-01-01, distribution: {type: exponential, mean: 1d}} | give a min
          {type: int, clustered: true}                       | clustered is for a reference
          {type: zzzzzz}                                     | uuid, array, map, struct
          {after: k, max: 2024-12-31}                        | this is an offset
          {pattern: "[a-z0-9]{32}"}                          | it has no # or ?
          {pattern: "[A-Z]-###"}                             | '[A-Z]' belongs to a regular expression
          {pattern: "ID-#{6}"}                               | '#{6}' belongs to a regular expression
          {pattern: '\\d\\d-??'}                               | belongs to a regular expression
          {faker: money.currencyCode}                        | as in values: [EUR, USD]
          {faker: internet.url, unique: true}                | is not valid; use a pattern
          {faker: internet.ipV4Address, unique: true}        | is not valid
          {faker: internet.ipV6Address, unique: true}        | is not valid
          {faker: internet.uuid, unique: true}               | is not valid
          {faker: internet.domainWord, unique: true}         | is not valid
          {faker: finance.iban, unique: true}                | is not valid
          {faker: phoneNumber.cellPhone, unique: true}       | is not valid
          {faker: address.countryCode, unique: true}         | is not valid
          {faker: credentials.username, unique: true}        | is not valid
          {colspec: "bigint:1:9:u:0"}                        | but is 'bigint'
          {colspec: "date:1:9:u:0"}                          | but is 'date'
          {colspec: "decimal:1:9:u:0"}                       | but is 'decimal'
          {colspec: "smallint:1:9:u:0"}                      | but is 'smallint'
          {colspec: "i:1:9:unique:0"}                        | but is 'unique'
          {expr: "CASE WHEN k THEN 1 END"}                   | needs a boolean
          """)
  void aFaultNamesItsFileLineColumnAndCause(String column, String cause) throws IOException {
    List<String> faults =
        faults(
            "tables:\n  t:\n    rows: 10\n    columns:\n      k: {type: int, max: 2}\n      c: "
                + column
                + "\n      d: {template: '{k}{c}'}\n"
                    .replace(
                        "{c}", column.contains("array") || column.contains("map") ? "" : "{c}"));
    assertThat(faults)
        .singleElement()
        .asString()
        .startsWith(dir.resolve("spec.yaml") + ":6: t.c")
        .contains(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {id: {type: int, unique: true}}              | columns: {p: {references: p.id, sorted: true}}                  | clustered: true
          {id: {values: [3, 1, 2, 4], sequence: true}} | columns: {p: {references: p.id, sorted: true}}                  | clustered: true
          {id: {type: string, sequence: true}}         | columns: {p: {references: p.id, sorted: true}}                  | clustered: true
          {id: {type: int, sequence: true}}            | columns: {p: {references: p.id, cover: true, orphans: 50%}}     | which leaves 0
          {id: {type: int, sequence: true}}            | columns: {p: {type: int, max: 2, cover: true, nulls: 50%}}      | which leaves 1
          {id: {type: int, sequence: true}, u: {type: uuid, unique: true}} | unique: [u], columns: {p: {references: p.id, unique: true, orphans: 30%}, u: {references: p.u, follows: p}} | could repeat a combination
          {id: {type: int, nulls: 9%}, e: {expr: id}}  | unique: [a, e], columns: {a: {type: int, sequence: true}, e: {references: p.e}} | could repeat a combination
          {id: int} | columns: {a: {faker: address.country}, b: {faker: address.countryCode, follows: a}} | two fakers know nothing of each other
          {id: int} | columns: {d: date, e: {after: d, min: 1M, max: 2M}}                                 | needs a unit: 1M could mean
          {id: int} | columns: {d: timestamp, e: {after: d, max: 2M}}                                     | needs a unit: 1M could mean
          {id: int} | columns: {d: timestamp, e: {after: d, min: 1h, max: 31 Dec 2024}}                   | this is an offset
          {id: {type: innt}} | columns: {p: {references: p.id, unique: true, orphans: 1%}}                | did you mean 'int'?
          {id: int} | unique: [a, b], columns: {a: {type: innt}, b: int, c: {type: int, follows: a}}      | did you mean 'int'?
          """)
  void aFaultBetweenColumnsNamesItsCauseAlone(String parent, String child, String cause)
      throws IOException {
    assertThat(
            faults("tables: {p: {rows: 4, columns: " + parent + "}, c: {rows: 4, " + child + "}}"))
        .singleElement()
        .asString()
        .contains(cause);
  }

  @Test
  void allFaultsComeTogetherInTheOrderOfTheirLines() throws IOException {
    assertThat(
            faults(
                    """
                    sed: 1
                    tables:
                      a:
                        rows: {per: a, min: 1, max: 2}
                        columns: {x: int}
                      b:
                        rows: 5
                        unique: [x, y]
                        columns:
                          x: {type: int, max: 1, distribution: zipf}
                          y: {type: int, max: 9}
                          z: {references: a.x, unique: true}
                          w: {type: int, mni: 1, nulls: 2}
                      c:
                        columns: {p: {template: "{q}"}, q: {template: "{p}"}}
                    """)
                .stream()
                .map(fault -> fault.replaceAll(".*yaml:(\\d+: .{12}).*", "$1")))
        .containsExactly(
            "1: unknown key ",
            "3: a: its rows ",
            "8: b: the table",
            "13: b.w: unknown",
            "13: b.w: nulls: ",
            "14: c: the key r");
  }

  static Stream<Arguments> hostileFiles() {
    String laughs =
        IntStream.range(1, 12)
            .mapToObj(i ->
                "      c%d: &c%d {type: struct, fields: {%s}}\n"
                    .formatted(
                        i,
                        i,
                        IntStream.range(0, 9)
                            .mapToObj(j -> "f" + j + ": *c" + (i - 1))
                            .collect(Collectors.joining(", "))))
            .collect(Collectors.joining());
    String table = "tables:\n  t:\n    rows: 1\n    columns:\n";
    return Stream.of(
        Arguments.of("", "the file is empty"),
        Arguments.of("tables:\n\tt: 1", "not valid YAML"),
        Arguments.of("a: " + "[".repeat(100_000), "can nest 64 levels deep"),
        Arguments.of("#".repeat(16_000_001), "16.0 MB at most"),
        Arguments.of("tables: !!javax.script.ScriptEngineManager []", "a spec has no tags"),
        Arguments.of(table + "      c: &c {type: array, of: *c}", "nests more than 64 levels"),
        Arguments.of(
            table + "      c0: &c0 int\n" + laughs, "passes the limit of 2,000,000 values"),
        Arguments.of(table + "      c: {type: int, repeat: 100001}", "from 1 to 100,000"),
        Arguments.of(
            table + "      c: {expr: '" + "(".repeat(40) + "1" + ")".repeat(40) + "'}",
            "nesting of an expression"),
        Arguments.of(
            table
                + "      c0: int\n"
                + IntStream.range(1, 40)
                    .mapToObj(
                        i -> "      c%d: {template: '{c%d}{c%d}'}\n".formatted(i, i - 1, i - 1))
                    .collect(Collectors.joining()),
            "widest possible row"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("hostileFiles")
  void aFileBeyondALimitIsRefused(String text, String cause) throws IOException {
    assertThat(faults(text)).anyMatch(fault -> fault.contains(cause));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFtables:\r\n  t:\r\n    rows: 1,000\r\n    columns:\r\n      no: {type: DATE, min: 2024/1/5, max: 31.12.2024, nulls: 0.07}\r\n",
        "{\n\t\"tables\": {\"t\": {\"rows\": 1e3, \"columns\": {\"no\": {\"type\": \"date\", \"min\": \"5 Jan 2024\", \"max\": \"December 31, 2024\", \"nulls\": \"7 %\"}}}}\n}",
        "tables: {t: {rows: 1_000, columns: {no: {<<: {type: date, nulls: 7%, min: 1999-01-01}, min: 20240105, max: '2024-12-31 00:00:00', unique: no}}}}"
      })
  void otherSpellingsGiveTheSameSpec(String text) {
    assertThat(Generated.spec(text))
        .isEqualTo(
            Generated.table(1000, "no: {type: date, min: 2024-01-05, max: 2024-12-31, nulls: 7%}"));
  }

  private List<String> faults(String text) throws IOException {
    Path file = Files.writeString(dir.resolve("spec.yaml"), text);
    try {
      SpecFile.read(file.toString()).spec();
    } catch (BadSpecException e) {
      return e.faults();
    }
    throw new AssertionError("the spec was accepted");
  }

  @Test
  void aFaultIsReportedOnceAndAtTheLineOfItsKey() {
    assertThatThrownBy(() ->
            Generated.spec(
                """
                tables:
                  t: {columns: {a: {type: int, repeat: 2}}}
                  u:
                    rows: 1
                    columns:
                      b: {type: int, min: 9, max: 1, sorted: true, shuffle: true}
                      c:
                        nulls: 1%
                        file: missing.txt
                """))
        .isInstanceOfSatisfying(
            BadSpecException.class,
            e ->
                assertThat(e.faults())
                    .map(fault -> fault.replaceFirst(".*yaml:", ""))
                    .satisfiesExactly(
                        fault -> assertThat(fault).startsWith("2: t: the key rows is missing"),
                        fault -> assertThat(fault).startsWith("6: u.b: the minimum 9"),
                        fault ->
                            assertThat(fault).startsWith("6: u.b: sorted and shuffle conflict"),
                        fault -> assertThat(fault).startsWith("9: u.c: file: cannot read")));
  }
}
