package dev.rowmill.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.rowmill.ChiSquare;
import dev.rowmill.Generated;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** People, prose, fakers with arguments, and the greatest length. */
class RealTextTest {
  private static final String PERSON =
      "first: {person: first_name}, last: {person: last_name}, name: {person: full_name, locale: %s}, email: {person: email}, user: {person: username}";

  private static Map<String, List<Object>> table(int rows, String columns) {
    return Generated.columns(Generated.table(rows, columns), "t");
  }

  private static String letters(Object name) {
    return Normalizer.normalize(name.toString().toLowerCase(Locale.ROOT), Normalizer.Form.NFD)
        .replaceAll("[^a-z]", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"en", "en-GB", "es", "fr", "it", "pt_BR"})
  void addressesAreMadeOfTheName(String locale) {
    assertThat(
            Generated.rows(
                table(20_000, PERSON.formatted(locale)), "first", "last", "name", "email", "user"))
        .allSatisfy(row -> {
          assertThat(row.get(2)).isEqualTo(row.get(0) + " " + row.get(1));
          assertThat(row.get(3).toString().replaceAll("[._]|\\d+@.*", ""))
              .isEqualTo(letters(row.get(0)) + letters(row.get(1)));
          assertThat(row.get(4).toString().replaceAll("\\d", ""))
              .isEqualTo(letters(row.get(0)).charAt(0) + letters(row.get(1)));
        });
  }

  @ParameterizedTest
  @CsvSource({
    "de, Müller, mueller",
    "ru, Иванов, ivanov",
    "ja, 佐藤, sato",
    "zh-CN, 王, wang",
    "ko, 김, gim",
    "el-GR, Αθανασούλα, athanasoyla",
    "pl, Kowalska, kowalska",
    "vi, Nguyễn, nguyen"
  })
  void otherScriptsGiveValidDifferentAddresses(String locale, String last, String spelled) {
    Map<String, List<Object>> people = table(40_000, PERSON.formatted(locale));
    assertThat(people.get("email"))
        .doesNotHaveDuplicates()
        .allMatch(email ->
            email
                .toString()
                .matches("[a-z]{1,20}[._]?[a-z]{1,20}[1-9]\\d{0,4}@example\\.(com|org|net)"));
    assertThat(people.get("user"))
        .doesNotHaveDuplicates()
        .allMatch(user -> user.toString().matches("[a-z]+\\d+"));
    assertThat(
            Generated.rows(people, "last", "email").stream().filter(row -> row.get(0).equals(last)))
        .isNotEmpty()
        .allMatch(row -> row.get(1).toString().matches(".*" + spelled + "\\d.*"));
  }

  @ParameterizedTest
  @CsvSource({
    "en, Abigail, Abram",
    "de, Anna, Felix",
    "de-AT, Anna, Felix",
    "fr, Léa, Benjamin",
    "it, Artemide, Umberto",
    "pl, Ada, Zachary",
    "ja, 美咲, 翔太",
    "ru, Анна, Иван"
  })
  void sexAgreesWithTheFirstName(String locale, String woman, String man) {
    Map<String, List<Object>> people =
        table(
            100_000,
            "first: {person: first_name, locale: %s}, sex: {person: sex}".formatted(locale));
    assertThat(
            Generated.rows(people, "first", "sex").stream()
                .filter(row -> List.of(woman, man).contains(row.get(0)))
                .distinct())
        .containsExactlyInAnyOrder(List.of(woman, "female"), List.of(man, "male"));
    ChiSquare.assertEven(
        Generated.counts(people.get("sex")).values().stream().mapToLong(count -> count).toArray());
  }

  @Test
  void aPersonIsTheSameInStructsAndCasesAndAtAnyScaleAndAnotherWhoIsAnother() {
    String columns =
        """
        name: {person: full_name}, email: {person: email}, spouse: {person: full_name, who: spouse},
        inner: {type: struct, fields: {name: {person: full_name}}},
        some: {cases: [{share: 50%, then: {person: full_name}}]},
        guests: {type: array, of: {type: struct, fields: {last: {person: last_name}, name: {person: full_name}}}}\
        """;
    Map<String, List<Object>> people = table(100_000, columns);
    assertThat(Set.copyOf(people.get("name"))).hasSizeGreaterThan(95_000);
    assertThat(
            Generated.rows(people, "name", "spouse").stream()
                .filter(row -> row.get(0).equals(row.get(1))))
        .hasSizeLessThan(3);
    assertThat(Generated.rows(people, "name", "inner", "some"))
        .allMatch(row ->
            row.get(1).equals(Map.of("name", row.get(0)))
                && (row.get(2) == null || row.get(2).equals(row.get(0))));
    assertThat(
            people.get("guests").stream()
                .flatMap(list -> ((List<?>) list).stream())
                .map(guest -> (Map<?, ?>) guest))
        .allMatch(guest -> guest.get("name").toString().endsWith(" " + guest.get("last")));
    assertThat(table(9, columns).get("email")).isEqualTo(people.get("email").subList(0, 9));
  }

  @Test
  void eachCopyIsAnotherPerson() {
    Map<String, List<Object>> people =
        table(
            50,
            "kid: {person: full_name, who: kid, repeat: 2}, second: {person: full_name, who: kid2}");
    assertThat(people.get("kid2"))
        .isEqualTo(people.get("second"))
        .doesNotContainAnyElementsOf(people.get("kid1"));
  }

  @Test
  void theLastRowsOfTheLargestTableHaveValidAddresses() {
    Selection last =
        Selection.of(Generated.table(Long.MAX_VALUE, "c: {person: email}"))
            .withRows(new RowRange(Long.MAX_VALUE - 999, Long.MAX_VALUE));
    assertThat(Generated.columns(last).get("c"))
        .doesNotHaveDuplicates()
        .allMatch(email ->
            email.toString().matches("[a-z._]+\\d{19}@example\\.\\w+")
                && email.toString().indexOf('@') <= 64);
  }

  /**
   * The sizes are those of alice29, lcet10 and plrabn12 in the Canterbury Corpus, and of what zstd
   * -3 makes of them.
   */
  @ParameterizedTest
  @CsvSource({"152089, 55830", "426754, 141195", "481861, 191778"})
  void wordsCompressAsProseDoes(int size, int compressed) {
    byte[] words =
        Generated.column(9000, "{words: {min: 5, max: 30}}").stream()
            .map(Object::toString)
            .collect(Collectors.joining("\n"))
            .substring(0, size)
            .getBytes(UTF_8);
    assertThat((double) (Zstd.compress(words, 3).length - compressed) / size).isBetween(-0.1, 0.1);
  }

  @Test
  void wordsAreAsManyAsAskedAndFollowZipf(@TempDir Path dir) throws IOException {
    Path file =
        Files.writeString(dir.resolve("words.txt"), "\uFEFFeins \r\n zwei\r\n\r\ndrei\r\nfünf\r\n");
    for (String keys :
        List.of("words: {min: 2, max: 5}, file: '%s'", "words: {min: 2, max: 5, file: '%s'}")) {
      List<List<String>> texts =
          Generated.column(20_000, "{" + keys.formatted(file) + "}").stream()
              .map(text -> List.of(text.toString().split(" ", -1)))
              .toList();
      Map<Object, Long> sizes = Generated.counts(texts.stream().map(List::size).toList());
      assertThat(sizes).containsOnlyKeys(2, 3, 4, 5);
      ChiSquare.assertEven(sizes.values().stream().mapToLong(count -> count).toArray());
      Map<Object, Long> words = Generated.counts(texts.stream().flatMap(List::stream).toList());
      assertThat(words).hasSize(4);
      ChiSquare.assertFits(
          Stream.of("eins", "zwei", "drei", "fünf").mapToLong(words::get).toArray(),
          new double[] {12, 6, 4, 3});
    }
    assertThat(Generated.column(999, "{words: {min: 0, max: 1}, nulls: 20%}"))
        .contains("", "the")
        .containsNull();
  }

  @Test
  void aFakerTakesLiterals() {
    assertThat(Generated.column(50, "{faker: \"finance.iban('IT')\"}"))
        .allMatch(iban -> iban.toString().matches("IT\\d\\d[A-Z]\\d{10}[A-Za-z0-9]{12}"));
    assertThat(Generated.column(50, "{faker: 'lorem.characters(3, 4, false)'}"))
        .allMatch(text -> text.toString().matches("[a-z0-9]{3,4}"));
    assertThat(Generated.column(50, "{faker: 'number.numberBetween(1000000, 2000000)'}"))
        .allMatch(text -> text.toString().matches("1\\d{6}"));
    assertThat(Generated.column(50, "{faker: \"finance.creditCard('visa')\"}"))
        .allMatch(text -> text.toString().startsWith("4"));
  }

  @Test
  void maxLengthCountsCharactersAndChangesNothingElse() {
    String columns =
        "a: {values: [Éß😀zzz, ab]%s}, b: {words: 9%1$s}, c: {faker: address.city, cardinality: 9%1$s}, d: {template: '{a}{b}'%1$s}, e: {person: full_name, locale: ru, nulls: 9%%%1$s}, f: {length: 8%1$s}";
    Map<String, List<Object>> whole = table(300, columns.formatted(""));
    table(300, columns.formatted(", max_length: 4"))
        .forEach((name, values) ->
            assertThat(values)
                .as(name)
                .isEqualTo(
                    whole.get(name).stream()
                        .map(text ->
                            text == null
                                ? null
                                : text.toString()
                                    .codePoints()
                                    .limit(4)
                                    .mapToObj(Character::toString)
                                    .collect(Collectors.joining()))
                        .toList()));
    assertThat(Generated.column(99, "{regex: '[a-z]{4}', unique: true, max_length: 4}"))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          c: {person: name} | the choices are first_name
          c: {person: full_name, unique: true} | names repeat
          c: {person: sex, locale: zh-CN} | not listed by sex
          c: {person: email, locale: xx} | no locale 'xx'
          a: {person: first_name, locale: de}, c: {person: full_name, locale: fr} | more than one locale
          a: {cases: [{share: 9%, then: {person: sex, locale: de}}]}, c: {person: email} | the same cases
          c: {type: struct, fields: {x: {person: email}}, repeat: 2} | the same person
          c: {cases: [{share: 9%, then: {person: email}}], max_length: 9} | once cut could repeat
          c: {type: array, of: {person: email}} | cannot be inside an array
          c: {person: email, max_length: 20} | once cut could repeat
          c: {length: 9, unique: true, max_length: 8} | once cut could repeat
          c: {faker: name.fullName, unique: true, max_length: 30} | once cut could repeat
          a: {length: 9}, c: {references: t.a, max_length: 8} | miss their parent's
          c: {type: int, max_length: 3} | this is for a column of strings
          c: {words: 0} | the most words must be from 1
          c: {faker: 'lorem.characters(2000000000)'} | argument 1 must be from 0 to 4,096
          c: {faker: 'lorem.sentence(4000)'} | more than 4096 bytes
          c: {faker: "fingerprint.base64(4096, 4096, 'WHORL')"} | its size cannot be given
          c: {faker: 'finance.iban(7)'} | do not fit iban() or iban(String)
          c: {faker: 'finance.iban(IT)'} | a text in quotes
          c: {faker: "finance.iban('XX')"} | for these arguments
          c: {faker: "internet.emailAddress('#{Name.name}')"} | cannot hold braces
          c: {faker: "date.birthday('YYYY')"} | reads the clock
          c: {pattern: '[a-z]{4}'} | use the key regex
          a: {faker: name.firstName}, c: {faker: name.lastName, follows: a} | use person
          """)
  void whatCannotBeMeantIsRefused(String columns, String message) {
    assertThatThrownBy(() -> table(1, columns)).hasMessageContaining(message);
  }
}
