package dev.rowmill.internal.regex;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;

/**
 * The characters that one letter, escape, class or dot of a regular expression gives. Java's own
 * matcher decides, among printable ASCII and whatever else is spelled out.
 */
final class CharacterSets {
  /** Unicode's own classes are left out, since they grow with each JDK. */
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:u\\p{XDigit}{4}|x\\p{XDigit}{2}|x\\{\\p{XDigit}+}|[pP]\\{(?:Lower|Upper|Alpha|Digit|Alnum|Punct|Graph|Print|XDigit|Blank|Space|ASCII)}|[dDwWsStnrf]|[^a-zA-Z0-9])");

  private static final Pattern SPELLS_OTHERS = Pattern.compile("[^ -~]|\\\\[uxtnrf]");
  private static final Pattern SPELLS_BEYOND_16_BITS =
      Pattern.compile("[^\\x{0}-\\x{FFFF}]|\\\\x\\{|\\\\u[dD]");

  private final int flags;
  private final Map<String, Automaton> known = new HashMap<>();

  CharacterSets(boolean ignoresCase) {
    flags = ignoresCase ? Pattern.CASE_INSENSITIVE : 0;
  }

  /** The letter, escape, class or dot that starts there in a valid expression. */
  static String atomAt(String regex, int start) {
    int at = start;
    int depth = 0;
    do {
      int next = regex.codePointAt(at);
      if (next == '\\') {
        at = endOfEscape(regex, at);
      } else if (next == '[') {
        depth++;
        // A bracket that comes first in a class is one of its characters.
        at += regex.startsWith("[^]", at) ? 3 : regex.startsWith("[]", at) ? 2 : 1;
      } else {
        depth -= next == ']' && depth > 0 ? 1 : 0;
        at += Character.charCount(next);
      }
    } while (depth > 0);
    return regex.substring(start, at);
  }

  Automaton of(String atom) {
    return known.computeIfAbsent(atom, this::make);
  }

  private Automaton make(String atom) {
    if (atom.codePointCount(0, atom.length()) == 1 && atom.charAt(0) > '~') {
      return Automata.makeChar(atom.codePointAt(0));
    }
    if (atom.matches("(?s).*\\[:[a-z]+:].*")) {
      throw new BadRequestException(
          "Java's syntax has no classes such as [:alpha:]; write \\p{Alpha}, or [a-zA-Z]");
    }
    Matcher matcher = Pattern.compile(atom, flags).matcher("");
    IntPredicate matches =
        point ->
            (point < Character.MIN_SURROGATE || point > Character.MAX_SURROGATE)
                && matcher.reset(Character.toString(point)).matches();
    boolean isPrintable =
        matches.test(Character.MAX_CODE_POINT) || !SPELLS_OTHERS.matcher(atom).find();
    int last =
        isPrintable
            ? '~'
            : SPELLS_BEYOND_16_BITS.matcher(atom).find()
                ? Character.MAX_CODE_POINT
                : Character.MAX_VALUE;
    Automaton set = new Automaton();
    int start = set.createState();
    int end = set.createState();
    set.setAccept(end, true);
    IntStream.rangeClosed(isPrintable ? ' ' : 0, last)
        .filter(matches)
        .forEach(point -> set.addTransition(start, end, point));
    set.finishState();
    if (set.getNumTransitions() == 0) {
      throw new BadRequestException(
          Literals.quote(atom)
              + " gives no character; beyond printable ASCII, spell them out, as in [α-ω]");
    }
    return set;
  }

  private static int endOfEscape(String regex, int at) {
    Matcher escape = ESCAPE.matcher(regex).region(at, regex.length());
    if (escape.lookingAt()) {
      return escape.end();
    }
    String code = regex.substring(at, at + 2);
    throw new BadRequestException(
        code
            + " at character "
            + (at + 1)
            + (code.matches("\\\\[1-9k]")
                ? " is a back-reference, which cannot be generated; a template can repeat another column"
                : code.matches("\\\\[pP]")
                    ? " is a class of Unicode, which differs between JDKs; spell its ranges out, as in [α-ω]"
                    : " cannot be generated; the escapes are \\d, \\w, \\s, their capitals, and single characters"));
  }
}
