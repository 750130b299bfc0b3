package dev.rowmill.internal.input;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.spec.BadRequestException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The syntax of Hadoop's globs: * ? [a-c] [^a] [!a] {a,b{c,d}}, and a backslash that escapes. */
public final class Globs {
  private static final int MAX_ALTERNATIVES = 10_000;
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{\\\\]");
  private static final Pattern ELEMENT =
      Pattern.compile("(?s)\\\\(.)|\\[([!^]?)((?:\\\\.|[^]\\\\])++)]|.");

  private Globs() {}

  /** The paths of a list such as a,b{c,d}, whose commas count only outside braces and brackets. */
  public static List<String> splitList(String list) {
    List<String> items = new ArrayList<>();
    int start = 0;
    for (int at = 0, depth = 0; at < list.length(); at++) {
      char next = list.charAt(at);
      depth += next == '{' || next == '[' ? 1 : (next == '}' || next == ']') && depth > 0 ? -1 : 0;
      if (next == ',' && depth == 0) {
        items.add(list.substring(start, at));
        start = at + 1;
      }
      at += next == '\\' ? 1 : 0;
    }
    items.add(list.substring(start));
    return items;
  }

  /** Where the first character of this syntax stands, or -1. */
  static int firstWildcard(String path) {
    Matcher wildcard = WILDCARD.matcher(path);
    return wildcard.find() ? wildcard.start() : -1;
  }

  /** The globs without braces that together stand for this one. A brace can hold slashes. */
  static List<String> withoutBraces(String glob) {
    List<String> done = new ArrayList<>();
    Deque<String> open = new ArrayDeque<>(List.of(glob));
    while (!open.isEmpty()) {
      String next = open.remove();
      int[] braces = firstBraces(next);
      if (braces.length == 0) {
        done.add(next);
        continue;
      }
      for (String choice : splitList(next.substring(braces[0] + 1, braces[1]))) {
        open.add(next.substring(0, braces[0]) + choice + next.substring(braces[1] + 1));
      }
      Checks.range("the alternatives of a glob", done.size() + open.size(), 0, MAX_ALTERNATIVES);
    }
    return done;
  }

  /** For one step of a path, without braces. A wildcard skips names that start with _ or a dot. */
  static Predicate<String> matcher(String step) {
    StringBuilder regex = new StringBuilder();
    boolean isWild = false;
    for (Matcher element = ELEMENT.matcher(step); element.find(); ) {
      String text = element.group();
      if (text.equals("[")) {
        throw invalid(step, "a [ is not closed");
      }
      String wild =
          element.group(3) != null
              ? "[" + (element.group(2).isEmpty() ? "" : "^") + characters(element.group(3)) + "]"
              : text.equals("*") ? ".*" : text.equals("?") ? "." : null;
      isWild |= wild != null;
      regex.append(
          wild != null ? wild : Pattern.quote(element.group(1) != null ? element.group(1) : text));
    }
    try {
      return Pattern.compile((isWild ? "(?![._])" : "") + regex, Pattern.DOTALL).asMatchPredicate();
    } catch (PatternSyntaxException e) {
      throw invalid(step, "a range of characters goes backwards");
    }
  }

  /** The inside of a class, with all but the dashes of its ranges as codes. */
  private static String characters(String set) {
    return Pattern.compile("(?s)\\\\(.)|([^-])")
        .matcher(set)
        .replaceAll(one ->
            "\\\\x{"
                + Integer.toHexString(one.group(one.group(1) != null ? 1 : 2).codePointAt(0))
                + "}");
  }

  /** Where the first braces open and close; empty if there are none. */
  private static int[] firstBraces(String glob) {
    int opening = -1;
    for (int at = 0, depth = 0; at < glob.length(); at++) {
      char next = glob.charAt(at);
      if (next == '{' && depth++ == 0) {
        opening = at;
      } else if (next == '}' && depth > 0 && --depth == 0) {
        return new int[] {opening, at};
      }
      at += next == '\\' ? 1 : 0;
    }
    if (opening >= 0) {
      throw invalid(glob, "a { is not closed");
    }
    return new int[0];
  }

  private static BadRequestException invalid(String glob, String why) {
    return new BadRequestException("'" + glob + "' is not a valid glob: " + why);
  }
}
