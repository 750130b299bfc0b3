package dev.rowmill.internal.ddl;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Some SQL with its outline, in which all that is inside quotes or brackets is blotted out. A
 * pattern that is matched against the outline sees only the top level. This cuts a statement into
 * clauses, so that the parser's refusal of one costs no other.
 */
record SqlSource(String text, String outline) {
  static final int MAX_NAME = 64;

  /** In a pattern: a name with its schema, and a pair of brackets. */
  static final String NAME = "(?:[\\p{L}\\w$]++|\"[^\"]*+\"|`[^`]*+`|\\.)++";

  static final String BRACKETS = "\\(~*+\\)";

  private static final Pattern NESTED_TYPE = Pattern.compile("(?i)\\b(array|map|struct)\\s*$");
  private static final Pattern NAME_PART =
      Pattern.compile("\"((?:[^\"]|\"\")*+)\"|`((?:[^`]|``)*+)`|[^.\"`]++");

  static SqlSource of(String sql) {
    String text = sql.strip();
    StringBuilder outline = new StringBuilder(text.length());
    int depth = 0;
    int angles = 0;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean isInside = depth > 0 || angles > 0 || (quote != 0 && c != quote);
      if (quote != 0) {
        quote = c == quote ? 0 : quote;
      } else if (c == '\'' || c == '"' || c == '`') {
        quote = c;
      } else if (c == '(' || c == '[') {
        depth++;
      } else if (c == ')' || c == ']') {
        isInside = --depth > 0 || angles > 0;
      } else if (c == '<'
          && depth == 0
          && (angles > 0 || NESTED_TYPE.matcher(text.substring(Math.max(0, i - 10), i)).find())) {
        angles++;
      } else if (c == '>' && depth == 0 && angles > 0) {
        isInside = --angles > 0;
      }
      outline.append(isInside ? '~' : c);
    }
    return new SqlSource(text, outline.toString());
  }

  /** A blank stands for any white space, and case does not count. */
  static Pattern pattern(String regex) {
    return Pattern.compile(
        regex.replace(" ?", "\\s*+").replace(" ", "\\s++"),
        Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  }

  /**
   * The parts of a name, without their quotes. PostgreSQL folds those that have none to lower case.
   */
  static List<String> partsOf(String name, boolean folds) {
    return NAME_PART
        .matcher(name.strip())
        .results()
        .map(part ->
            part.group(1) != null
                ? part.group(1).replace("\"\"", "\"")
                : part.group(2) != null
                    ? part.group(2).replace("``", "`")
                    : folds ? part.group().toLowerCase(Locale.ROOT) : part.group())
        .toList();
  }

  /** The groups of the first match, from 0; one that took no part is empty. */
  Optional<List<SqlSource>> find(Pattern pattern) {
    return pattern.matcher(outline).results().findFirst().map(this::groupsOf);
  }

  List<List<SqlSource>> findAll(Pattern pattern) {
    return pattern.matcher(outline).results().map(this::groupsOf).toList();
  }

  private List<SqlSource> groupsOf(MatchResult found) {
    return IntStream.rangeClosed(0, found.groupCount())
        .mapToObj(group ->
            of(found.start(group) < 0 ? "" : text.substring(found.start(group), found.end(group))))
        .toList();
  }

  boolean has(Pattern pattern) {
    return pattern.matcher(outline).find();
  }

  SqlSource without(Pattern pattern) {
    Matcher found = pattern.matcher(outline);
    return found.find()
        ? of(text.substring(0, found.start()) + " " + text.substring(found.end())).without(pattern)
        : this;
  }

  /** The items of a list in brackets. */
  List<SqlSource> inside() {
    return of(text.substring(1, text.length() - 1)).items();
  }

  /** What stands between the commas. */
  List<SqlSource> items() {
    List<SqlSource> items = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int end = outline.indexOf(',', start) < 0 ? text.length() : outline.indexOf(',', start);
      items.add(of(text.substring(start, end)));
      start = end + 1;
    }
    return items;
  }

  /** For a message: on one line, and cut if it is long. */
  @Override
  public String toString() {
    String line = text.replaceAll("\\s+", " ");
    return line.length() > 300 ? line.substring(0, 300) + "..." : line;
  }
}
