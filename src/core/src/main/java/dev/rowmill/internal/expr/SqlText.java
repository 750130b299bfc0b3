package dev.rowmill.internal.expr;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.TokenMgrException;

/** Parses the text of an expression. */
final class SqlText {
  static final int MAX_LENGTH = 10_000;

  /** The parser recurses, and tries alternatives, for each level. */
  static final int MAX_NESTING = 32;

  /** The parser's tree can be this deep, and is printed by recursion. */
  private static final int MAX_OPERATORS = 500;

  private static final Pattern OPERATOR =
      Pattern.compile("(?i)[-+*/%<>=!|&^~:]+|and|or|xor|not|div|is");
  private static final Pattern OPENING = Pattern.compile("(?i)[(\\[]|case");
  private static final Pattern CLOSING = Pattern.compile("(?i)[)\\]]|end");
  private static final Pattern BEFORE_OPERAND =
      Pattern.compile(
          "(?i)[-+*/%(,<>=!|]+|and|or|not|case|when|then|else|between|from|for|interval");
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(?!(null|true|false|not|case|when|in|between|interval)$)[\\p{L}_][\\p{L}\\d_]*");

  private static final int CACHED = 10_000;

  /** Every batch builds its columns anew, and parsing costs more than all the rest of that. */
  private static final Map<String, Expression> PARSED = new ConcurrentHashMap<>();

  private SqlText() {}

  /** {@code columns} gives the column that a bare word names, if any. */
  static Expression parse(String sql, Function<String, Optional<String>> columns) {
    BadRequestException.checkRange(
        "the length of an expression", sql.strip().length(), 1, MAX_LENGTH);
    if (PARSED.size() > CACHED) {
      PARSED.clear();
    }
    return PARSED.computeIfAbsent(withColumnsQuoted(tokens(sql), columns), SqlText::parseNow);
  }

  private static Expression parseNow(String sql) {
    try {
      CCJSqlParser parser = CCJSqlParserUtil.newParser(sql).withAllowComplexParsing(true);
      Expression expression = parser.Expression();
      if (parser.getToken(1).kind != CCJSqlParserConstants.EOF) {
        throw unexpected(parser.getToken(1));
      }
      return expression;
    } catch (ParseException e) {
      throw e.currentToken == null || e.currentToken.next == null
          ? new BadRequestException("this is not an SQL expression")
          : unexpected(e.currentToken.next);
    }
  }

  private static List<String> tokens(String sql) {
    List<String> tokens = new ArrayList<>();
    CCJSqlParser reader = CCJSqlParserUtil.newParser(sql);
    int depth = 0;
    try {
      for (Token token = next(reader);
          token.kind != CCJSqlParserConstants.EOF;
          token = next(reader)) {
        depth +=
            OPENING.matcher(token.image).matches()
                ? 1
                : CLOSING.matcher(token.image).matches() ? -1 : 0;
        BadRequestException.checkRange(
            "the nesting of an expression", Math.max(0, depth), 0, MAX_NESTING);
        tokens.add(token.image);
      }
    } catch (TokenMgrException e) {
      throw new BadRequestException(
          "this is not an SQL expression: a quote is not closed, or a character has no meaning");
    }
    if (tokens.isEmpty()) {
      throw new BadRequestException("the expression is empty");
    }
    BadRequestException.checkRange(
        "the number of operators in an expression",
        tokens.stream().filter(OPERATOR.asMatchPredicate()).count(),
        0,
        MAX_OPERATORS);
    return tokens;
  }

  private static Token next(CCJSqlParser reader) {
    Token token = reader.getNextToken();
    // The parser would drop the rest of the line as a comment.
    for (Token comment = token.specialToken; comment != null; comment = comment.specialToken) {
      if (comment.image.startsWith("//")) {
        throw new BadRequestException("// is no operator here; write floor(a / b)");
      }
    }
    return token;
  }

  /**
   * The parser knows the words of many dialects, such as number and value, which are good names all
   * the same.
   */
  private static String withColumnsQuoted(
      List<String> tokens, Function<String, Optional<String>> columns) {
    StringJoiner sql = new StringJoiner(" ");
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      String next = i + 1 < tokens.size() ? tokens.get(i + 1) : "";
      boolean isOperand =
          (i == 0 || BEFORE_OPERAND.matcher(tokens.get(i - 1)).matches())
              && !(i >= 2 && tokens.get(i - 2).equalsIgnoreCase("extract"))
              && !next.equals("(")
              && !next.startsWith("'");
      Optional<String> column =
          isOperand && NAME.matcher(token).matches() ? columns.apply(token) : Optional.empty();
      sql.add(column.map(name -> '"' + name + '"').orElse(token));
    }
    return sql.toString();
  }

  private static BadRequestException unexpected(Token token) {
    return new BadRequestException(
        token.kind == CCJSqlParserConstants.EOF
            ? "the expression ends too early"
            : "the expression cannot go on with " + Literals.quote(token.image));
  }
}
