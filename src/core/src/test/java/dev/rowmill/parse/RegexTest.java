package dev.rowmill.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.ChiSquare;
import dev.rowmill.Generated;
import dev.rowmill.spec.Domain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Regular expressions against java.util.regex. */
class RegexTest {
  private static final List<String> ATOMS =
      List.of("a", "b", "é", "[ab]", "[aé]", "[b😀]", "ab", "\\x61", "[a-b&&[^a]]");
  private static final List<String> QUANTIFIERS = List.of("", "", "?", "{2}", "{0,2}", "{1,2}?");
  private static final int LONGEST = 6;

  /** An expression, and the most characters that it can match. */
  private record Sample(String regex, int longest) {}

  private static List<Object> column(long rows, String regex, String keys) {
    return Generated.column((int) rows, "{regex: '" + regex.replace("'", "''") + "'" + keys + "}");
  }

  @Test
  void randomExpressionsHaveExactlyTheStringsThatJavaMatches() {
    List<String> all = new ArrayList<>(List.of(""));
    for (int i = 0; all.get(i).codePoints().count() < LONGEST; i++) {
      for (String letter : List.of("a", "b", "é", "😀")) {
        all.add(all.get(i) + letter);
      }
    }
    Random random = new Random(1);
    for (int tried = 0; tried < 400; ) {
      Sample sample = sample(random, 3);
      if (sample.longest() <= LONGEST) {
        tried++;
        List<String> matching =
            all.stream().filter(Pattern.compile(sample.regex()).asMatchPredicate()).toList();
        assertThat(Domain.Matching.of(sample.regex()).cardinality())
            .as(sample.regex())
            .isEqualTo(matching.size());
        assertThat(Set.copyOf(column(matching.size(), sample.regex(), ", unique: true")))
            .as(sample.regex())
            .isEqualTo(Set.copyOf(matching));
      }
    }
  }

  private static Sample sample(Random random, int depth) {
    String quantifier = QUANTIFIERS.get(random.nextInt(QUANTIFIERS.size()));
    int times = quantifier.contains("2") ? 2 : 1;
    if (depth == 0 || random.nextInt(4) == 0) {
      String atom = ATOMS.get(random.nextInt(ATOMS.size()));
      return new Sample(atom + quantifier, times + (atom.equals("ab") ? 1 : 0));
    }
    Sample left = sample(random, depth - 1);
    Sample right = sample(random, depth - 1);
    return random.nextBoolean()
        ? new Sample(
            "(" + left.regex() + "|" + right.regex() + ")" + quantifier,
            times * Math.max(left.longest(), right.longest()))
        : new Sample(
            "(?:" + left.regex() + right.regex() + ")" + quantifier,
            times * (left.longest() + right.longest()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          (a|ab)(c|bc); 3
          [A-Z]{2}-[0-9]{4,6}; 750360000
          a*; 9
          a+b{7,}; 16
          ^\\d\\.$|^x$; 11
          .; 95
          [^a]\\s\\W; 3008
          (?i)ab; 4
          []a][\\t\\n]; 4
          (?<name>[α-ω])\\p{XDigit}; 550
          [0-9]{18}; 1000000000000000000
          [ab]{0,4}a[ab]{4}; 496
          """)
  void theCountIsExact(String regex, long count) {
    assertThat(Domain.Matching.of(regex).cardinality()).isEqualTo(count);
    assertThat(column(Math.min(count, 2000), regex, ", unique: true"))
        .doesNotHaveDuplicates()
        .allMatch(value -> value.toString().matches(regex));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[0-9a-f]{32}",
        "[0-9]{18,19}",
        "\\w+@\\w+\\.(com|org)",
        "[a-z]{1,4000}",
        "x|[一-龥]{9}",
        "(\\d{1,3}\\.){3}\\d{1,3}:[A-Z]{9}"
      })
  void moreStringsThanALongCountsStillHaveExactKeys(String regex) {
    assertThat(column(3000, regex, ", sequence: true"))
        .doesNotHaveDuplicates()
        .allMatch(value -> value.toString().matches(regex));
    assertThat(Set.copyOf(column(3000, regex, ", cardinality: 70"))).hasSize(70);
  }

  @ParameterizedTest
  @CsvSource({"40, ', sequence: true'", "40, ''", "12, ''", "12, ', cardinality: 1M'"})
  void everyPlaceIsEvenAndIndependentOfItsNeighbour(int length, String keys) {
    List<Object> values = column(20_000, "[0-9]{" + length + "}", keys);
    for (int place = 0; place + 1 < length; place++) {
      long[] pairs = new long[100];
      for (Object value : values) {
        pairs[Integer.parseInt(value.toString().substring(place, place + 2))]++;
      }
      ChiSquare.assertEven(pairs);
    }
  }

  @Test
  void zipfAndSequenceWorkAsOnAnyDomain() {
    assertThat(column(3, "[A-Z]{2}-[0-9]{4}", ", sequence: true"))
        .containsExactly("AA-0000", "AA-0001", "AA-0002");
    Map<Object, Long> counts =
        Generated.counts(column(50_000, "[a-z]{3,9}", ", cardinality: 6, distribution: zipf"));
    ChiSquare.assertFits(
        counts.values().stream().mapToLong(count -> count).sorted().toArray(),
        IntStream.range(0, 6).mapToDouble(rank -> 1.0 / (6 - rank)).toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          [ab]{0,40}a[ab]{40}; too large
          ((a{1000}){1000}){1000}; too large
          (a?){9999}; too large
          (.*a.*b){60}; too large
          (a)\\1; back-reference
          a(?=b); look-around
          (?<!a)b; look-around
          a++; possessive
          a^b; anchor
          \\bword; cannot be generated
          \\p{L}; differs between JDKs
          [^ -~]; gives no character
          a{0}; only the empty text
          [[:alpha:]]; no classes such as
          [a-; near character
          """)
  void whatCannotBeGeneratedIsRefused(String regex, String message) {
    assertThatThrownBy(() -> column(1, regex, "")).hasMessageContainingAll("t.c: regex: ", message);
  }
}
