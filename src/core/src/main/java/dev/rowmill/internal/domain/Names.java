package dev.rowmill.internal.domain;

import com.anyascii.AnyAscii;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Memo;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names of a locale.
 *
 * @param tellSex whether the first names are listed by sex
 * @param joint what stands between the two names
 */
public record Names(Part first, Part last, boolean tellSex, boolean isFamilyFirst, String joint) {
  /**
   * First or last names: those of women at the start, and those of men at the end. The two can
   * overlap.
   *
   * @param ascii each in small letters from a to z
   */
  public record Part(Domain.Listed names, List<String> ascii, int women, int men) {}

  private static final Memo<String, Names> KNOWN = new Memo<>(Names::read);

  /** Two of these and a number fit the 64 characters before an address's @. */
  private static final int MOST_LETTERS = 20;

  private static final Pattern NAME = Pattern.compile("[^\\p{Cntrl}\\d#{}()/\",;]+");
  private static final Pattern NO_LETTER = Pattern.compile("[^a-z]");

  /** These lists have the men's names first, and the women's from this one on. */
  private static final Map<String, String> FIRST_WOMAN =
      Map.of("fr", "Léa", "it", "Artemide", "pl", "Ada");

  public static Names of(String locale) {
    return KNOWN.get(locale);
  }

  private static Names read(String name) {
    Locale locale = FakerLists.locale(name);
    String language = locale.getLanguage();
    if (language.equals("ja")) {
      return new Names(
          part(JapaneseNames.WOMEN, JapaneseNames.MEN, JapaneseNames::reading),
          part(JapaneseNames.FAMILIES, JapaneseNames.FAMILIES, JapaneseNames::reading),
          true,
          true,
          " ");
    }
    Map<String, List<String>> general =
        FakerLists.read(language.equals("en") ? "en/name" : language, "name");
    Map<String, List<String>> own =
        locale.getCountry().isEmpty() ? Map.of() : FakerLists.read(locale.toLanguageTag(), "name");
    // The Vietnamese lists go by a name's place, and the family comes first.
    boolean isSwapped = language.equals("vi");
    Sexes first =
        Sexes.of(own, "first")
            .toldApartBy(
                Sexes.of(general, isSwapped ? "last" : "first").splitAt(FIRST_WOMAN.get(language)));
    Sexes last = Sexes.of(own, "last").or(Sexes.of(general, isSwapped ? "first" : "last"));
    if (first.isEmpty() || last.isEmpty()) {
      throw new BadRequestException(
          "Datafaker has no lists of first and last names for "
              + Literals.quote(name)
              + "; some locales that have are en, de, es, fr, ja, pt-BR, ru and zh-CN");
    }
    List<String> ofWomen =
        language.equals("pl")
            ? last.women.stream()
                .map(family -> family.replaceFirst("(sk|ck|dzk)i$", "$1a"))
                .distinct()
                .toList()
            : last.women;
    UnaryOperator<String> reading =
        text ->
            AnyAscii.transliterate(
                language.equals("de")
                    ? text.toLowerCase(Locale.ROOT)
                        .replace("ä", "ae")
                        .replace("ö", "oe")
                        .replace("ü", "ue")
                    : text);
    return new Names(
        part(first.women, first.men, reading),
        part(ofWomen, last.men, reading),
        first.differ(),
        language.matches("hu|ko|vi|zh"),
        language.matches("ko|zh") ? "" : " ");
  }

  private static Part part(List<String> women, List<String> men, UnaryOperator<String> reading) {
    Set<String> ofMen = Set.copyOf(men);
    List<String> names =
        Stream.of(
                women.stream().filter(name -> !ofMen.contains(name)),
                women.stream().filter(ofMen::contains),
                men.stream())
            .flatMap(some -> some)
            .distinct()
            .toList();
    List<String> ascii =
        names.stream()
            .map(name ->
                NO_LETTER.matcher(reading.apply(name).toLowerCase(Locale.ROOT)).replaceAll(""))
            .map(letters ->
                letters.isEmpty()
                    ? "x"
                    : letters.substring(0, Math.min(MOST_LETTERS, letters.length())))
            .toList();
    return new Part(new Domain.Listed(ScalarType.STRING, names), ascii, women.size(), men.size());
  }

  /** The names of each sex, which are the same where a locale does not tell them apart. */
  private record Sexes(List<String> women, List<String> men) {
    static Sexes of(Map<String, List<String>> lists, String part) {
      return new Sexes(
          firstOf(lists, part, "female_", "woman_", ""), firstOf(lists, part, "male_", "man_", ""));
    }

    boolean isEmpty() {
      return women.isEmpty() || men.isEmpty();
    }

    boolean differ() {
      return !women.equals(men);
    }

    Sexes or(Sexes other) {
      return isEmpty() ? other : this;
    }

    Sexes splitAt(@Nullable String firstWoman) {
      int at = firstWoman == null ? -1 : women.indexOf(firstWoman);
      return at < 0 ? this : new Sexes(women.subList(at, women.size()), men.subList(0, at));
    }

    /** A country's names, as its language's lists tell them apart if those know most of them. */
    Sexes toldApartBy(Sexes language) {
      if (isEmpty() || differ() || !language.differ()) {
        return or(language);
      }
      Sexes known =
          new Sexes(
              women.stream().filter(Set.copyOf(language.women)::contains).toList(),
              men.stream().filter(Set.copyOf(language.men)::contains).toList());
      return !known.isEmpty() && 2 * (known.women.size() + known.men.size()) > women.size()
          ? known
          : this;
    }

    /** The first list that holds names, and not templates that point to others. */
    private static List<String> firstOf(
        Map<String, List<String>> lists, String part, String... prefixes) {
      return Stream.of(prefixes)
          .map(prefix ->
              lists.getOrDefault(prefix + part + "_name", List.of()).stream()
                  .filter(NAME.asMatchPredicate())
                  .distinct()
                  .toList())
          .filter(names -> !names.isEmpty())
          .findFirst()
          .orElse(List.of());
    }
  }
}
