package dev.rowmill.internal.ddl;

import dev.rowmill.internal.draft.DraftColumn;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The values that a column's name suggests. Each pattern is for the name in lower case, with an
 * underscore between its words.
 */
final class NameHints {
  /** {@code length} is about the longest of its texts; a shorter column would cut them. */
  record Text(Pattern names, String key, Object value, int length) {}

  record Range(Pattern names, BigDecimal min, BigDecimal max) {}

  private static final List<Text> TEXTS =
      List.of(
          text("e_?mail(_?address)?", "person", "email", 50),
          text("(first|given|middle)_?name|forename", "person", "first_name", 10),
          text("(last|family)_?name|surname", "person", "last_name", 10),
          text("user_?name|login(_?id)?|nick_?name|handle", "person", "username", 25),
          text(
              "(full|customer|contact|display|employee|author|person)_?name",
              "person",
              "full_name",
              20),
          text("company(_?name)?|organi[sz]ation|employer", "faker", "company.name", 25),
          text("(city|town)(_?name)?", "faker", "address.city", 15),
          text(
              "country(_?code)?",
              "values",
              List.of("US", "DE", "FR", "GB", "IN", "BR", "JP", "NG"),
              2),
          text("currency(_?code)?", "values", List.of("USD", "EUR", "GBP", "JPY"), 3),
          text("locale|lang(uage)?", "values", List.of("en", "de", "fr", "es", "ja"), 2),
          text("status", "values", List.of("new", "active", "closed"), 6),
          text("ip(_?address)?", "regex", "10(\\.[1-9][0-9]){3}", 11),
          text(
              "(street|address)(_?line)?_?1?|street_?address",
              "faker",
              "address.streetAddress",
              30),
          text("(tele)?phone(_?number)?|mobile|fax", "pattern", "###-555-01##", 12),
          text("zip(_?code)?|post(al)?_?code", "pattern", "#####", 5),
          text("url|website|homepage|link", "regex", "https://example\\.com/[a-z]{8}", 28),
          text(
              "description|comments?|notes?|body|summary|message|bio|content",
              "words",
              DraftColumn.bounds(5, 25),
              60),
          text("title|subject|label|name", "words", DraftColumn.bounds(1, 3), 15));

  private static final List<Range> NUMBERS =
      List.of(
          range("age", 18, 90),
          range("year", 1990, 2024),
          range("month", 1, 12),
          range("quantity|qty|count", 1, 20),
          range("rating|stars", 1, 5),
          range("percent(age)?|pct|discount", 0, 100),
          range("lat(itude)?", -90, 90),
          range("lon(gitude)?|lng", -180, 180));

  private static final Range ANY_NUMBER = range("", 1, 1000);

  /** In days from 1970: 1940 to 2000, and 2020 to 2024. */
  private static final Range BIRTH =
      range("birth_?(date|day)?|dob|born(_on|_at)?", -10_957, 10_957);

  private static final Range ANY_DAY = range("", 18_262, 20_088);

  private static final Pattern PEOPLE =
      words(
          "users?|customers?|people|persons?|employees?|staff|authors?|members?|contacts?|patients?|students?");
  private static final Pattern CREATED = words("(created|inserted|creation)(_?(at|on|date|time))?");
  private static final Pattern LATER = words("(updated|modified|deleted)(_?(at|on|date|time))?");

  private NameHints() {}

  static Optional<Text> textOf(String table, String column) {
    String name = snakeCase(column);
    String meant =
        name.equals("name") && PEOPLE.matcher(snakeCase(table)).matches() ? "full_name" : name;
    return TEXTS.stream().filter(text -> text.names().matcher(meant).matches()).findFirst();
  }

  /** In the type's own units. */
  static Range rangeOf(String column, ScalarType type) {
    String name = snakeCase(column);
    if (type.kind().isNumber()) {
      return NUMBERS.stream()
          .filter(range -> range.names().matcher(name).matches())
          .findFirst()
          .orElse(ANY_NUMBER);
    }
    Range days = BIRTH.names().matcher(name).matches() ? BIRTH : ANY_DAY;
    BigDecimal perDay =
        BigDecimal.valueOf(type.kind() == Kind.DATE ? 1 : ScalarType.SECONDS_PER_DAY);
    return type.kind() == Kind.TIME
        ? new Range(days.names(), BigDecimal.ZERO, perDay.subtract(BigDecimal.ONE))
        : new Range(days.names(), days.min().multiply(perDay), days.max().multiply(perDay));
  }

  /** Whether the second is a time that comes after the first, as updated_at after created_at. */
  static boolean comesAfter(String earlier, String later) {
    return LATER.matcher(snakeCase(later)).matches()
        && CREATED.matcher(snakeCase(earlier)).matches();
  }

  private static String snakeCase(String name) {
    StringBuilder words = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      words
          .append(
              i > 0 && Character.isUpperCase(c) && Character.isLowerCase(name.charAt(i - 1))
                  ? "_"
                  : "")
          .append(Character.isLetterOrDigit(c) ? Character.toLowerCase(c) : '_');
    }
    return words.toString();
  }

  /** The last words of a name decide. */
  private static Pattern words(String names) {
    return Pattern.compile("(.*_)?(" + names + ")");
  }

  private static Text text(String names, String key, Object value, int length) {
    return new Text(words(names), key, value, length);
  }

  private static Range range(String names, long min, long max) {
    return new Range(words(names), BigDecimal.valueOf(min), BigDecimal.valueOf(max));
  }
}
