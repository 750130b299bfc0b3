package dev.rowmill.internal.domain;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Domain;
import java.net.URL;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What Rowmill knows of some of Datafaker's methods. Their names can be spelled in any case. */
public final class FakerRules {
  private static final Pattern READS_THE_CLOCK =
      Pattern.compile("(date|time|timeanddate|twitter|idnumber)\\..*|business\\.creditcardexpiry");
  private static final Pattern CURRENCY = Pattern.compile("(country|money)\\.currency.*");
  private static final Pattern IN_HASH_ORDER = Pattern.compile("aws\\.alb.*arn");

  /** Datafaker can join labels that are punycode each, which gives none. */
  private static final String LABEL =
      "(?![\\p{L}\\d-]+xn--)[\\p{L}\\d](?:[\\p{L}\\d-]*[\\p{L}\\d])?";

  private static final String HOST = LABEL + "(?:\\." + LABEL + ")*";
  private static final Pattern HOST_NAME = Pattern.compile(HOST);
  private static final Pattern URL = Pattern.compile("\\w+://" + HOST + "(?::\\d+)?(?:[/?#]\\S*)?");
  private static final Pattern ADDRESS =
      Pattern.compile("[\\w'+-]+(?:\\.[\\w'+-]+)*@(?=\\p{ASCII}+$)" + HOST);

  /**
   * Two small letters, or one of a script without cases; and then a blank, or else nothing that
   * marks a code.
   */
  private static final Pattern WORDS =
      Pattern.compile("(?s)(?=.*(?:\\p{Ll}{2}|\\p{Lo}))(?:.*\\s.*|[^\\d.@/:_#]*)");

  private FakerRules() {}

  /** The faker that a domain's texts come from, with or without numbers. */
  public static Optional<Domain.Faked> fakerOf(Domain domain) {
    return (domain instanceof Domain.Numbered numbered ? numbered.texts() : domain)
            instanceof Domain.Faked faked
        ? Optional.of(faked)
        : Optional.empty();
  }

  /** Whether its texts are e-mail addresses. */
  public static boolean isAddress(Domain.Faked faked) {
    return nameOf(faked.method()).matches("internet\\.(safe)?emailaddress");
  }

  /** The form of a valid text, for the methods that break it where names are not English. */
  public static Optional<Pattern> syntax(Domain.Faked faked) {
    String name = nameOf(faked.method());
    return Optional.ofNullable(
        isAddress(faked)
            ? ADDRESS
            : name.equals("internet.url")
                ? URL
                : name.matches(
                        "internet\\.(domainname|domainword|webdomain)|company\\.(url|domainname)")
                    ? HOST_NAME
                    : null);
  }

  /** Refuses a method whose text for one seed depends on when or where it runs. */
  static void checkRepeats(String method) {
    String name = nameOf(method);
    String fault =
        READS_THE_CLOCK.matcher(name).matches()
            ? "reads the clock, so it would not repeat; use a date or timestamp, or a pattern"
            : CURRENCY.matcher(name).matches()
                ? "takes its currencies from the Java at hand, so it would not repeat; list them, as in values: [EUR, USD]"
                : IN_HASH_ORDER.matcher(name).matches()
                    ? "depends on the order of a hash set, so it would not repeat; use a pattern"
                    : null;
    if (fault != null) {
      throw new BadRequestException("the faker " + method + " " + fault);
    }
  }

  /** Whether a text is a name or prose, which a number can follow, and not a code or a number. */
  static boolean isWords(String text) {
    return WORDS.matcher(text).matches();
  }

  private static String nameOf(String method) {
    return method.replaceFirst("(?s)\\s*\\(.*", "").replace("_", "").toLowerCase(Locale.ROOT);
  }
}
