package dev.rowmill.internal.expr;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words, signs and literals of an expression, and a parser's place among them. */
final class Tokens {
  private static final int MAX_LENGTH = 10_000;

  /** Parsing and evaluating recurse, for each bracket and at most for each operator. */
  private static final int MAX_NESTING = 32;

  private static final int MAX_OPERATORS = 500;

  private static final String NUMBER = "(?>(?:\\d[\\d_]*\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)";
  private static final Pattern ONLY_A_NUMBER = Pattern.compile(NUMBER);

  private static final String QUOTED_NAME = "(?:\"[^\"]*+\")++";
  private static final String WORD = "[\\p{L}\\d_][\\p{L}\\p{M}\\d_$#@.]*+";

  /** A name, or several with dots between them. */
  private static final String PATH =
      "(?:%1$s|%2$s)(?:(?:(?<=\\.)|\\.)%1$s|\\.%2$s)*+".formatted(QUOTED_NAME, WORD);

  /** Blanks or a comment; or else, as group 1, a token. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s+|--.*|(?s:/\\*.*?\\*/)|((?:'[^']*+')++|"
              + NUMBER
              + "(?![\\p{L}_])|"
              + PATH
              + "|[<>!=]=|<>|\\|\\||::|//|[-+*/%<>=(),])");

  private static final Pattern OPERATOR =
      Pattern.compile("(?i)[-+*/%<>=!|:]+|and|or|not|is|isnull|notnull|in|between|i?like");

  private final List<String> tokens = new ArrayList<>();
  private int next;

  Tokens(String sql) {
    Checks.range("the length of an expression", sql.strip().length(), 1, MAX_LENGTH);
    Matcher token = TOKEN.matcher(sql);
    int depth = 0;
    for (int at = 0; at < sql.length(); at = token.end()) {
      if (!token.region(at, sql.length()).lookingAt()) {
        String character = Character.toString(sql.codePointAt(at));
        throw new BadRequestException(
            "this is not an SQL expression: "
                + ("'\"".contains(character)
                    ? "a quote is not closed"
                    : Literals.quote(character) + " has no meaning in one"));
      }
      String text = token.group(1);
      if (text != null) {
        tokens.add(text);
        depth +=
            text.equals("(") || text.equalsIgnoreCase("case")
                ? 1
                : text.equals(")") || text.equalsIgnoreCase("end") ? -1 : 0;
        Checks.range("the nesting of an expression", Math.max(0, depth), 0, MAX_NESTING);
      }
    }
    if (tokens.isEmpty()) {
      throw new BadRequestException("the expression is empty");
    }
    if (tokens.contains("//")) {
      throw new BadRequestException("// is no operator here; write floor(a / b)");
    }
    Checks.range(
        "the number of operators in an expression",
        tokens.stream().filter(OPERATOR.asMatchPredicate()).count(),
        0,
        MAX_OPERATORS);
  }

  /** The token that many places on, in upper case; empty past the end. */
  String peek(int ahead) {
    return next + ahead < tokens.size() ? tokens.get(next + ahead).toUpperCase(Locale.ROOT) : "";
  }

  String peek() {
    return peek(0);
  }

  /** The next token, as it is written. */
  String take() {
    if (next == tokens.size()) {
      throw unexpected();
    }
    return tokens.get(next++);
  }

  /** Takes the next token if it is this one. */
  boolean skip(String token) {
    boolean found = peek().equals(token);
    next += found ? 1 : 0;
    return found;
  }

  void expect(String token) {
    if (!skip(token)) {
      throw unexpected();
    }
  }

  BadRequestException unexpected() {
    return new BadRequestException(
        next == tokens.size()
            ? "the expression ends too early"
            : "the expression cannot go on with " + Literals.quote(tokens.get(next)));
  }

  static boolean isWord(String token) {
    return !token.isEmpty()
        && !isNumber(token)
        && (Character.isLetterOrDigit(token.codePointAt(0)) || token.startsWith("_"));
  }

  static boolean isNumber(String token) {
    return ONLY_A_NUMBER.matcher(token).matches();
  }

  /** A name or path without its double quotes. */
  static String unquotePath(String token) {
    return Pattern.compile(QUOTED_NAME)
        .matcher(token)
        .replaceAll(part -> Matcher.quoteReplacement(unquote(part.group())));
  }

  /** What stands between single or double quotes. */
  static String unquote(String token) {
    String quote = token.substring(0, 1);
    return token.substring(1, token.length() - 1).replace(quote + quote, quote);
  }
}
