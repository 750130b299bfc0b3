package dev.rowmill.internal.expr;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses an expression by precedence climbing. The precedences are DuckDB's, which parsers of whole
 * SQL statements do not keep to, and almost any word can name a column.
 */
final class ExpressionParser {
  private static final Pattern COUNT_AND_UNIT =
      Pattern.compile("\\s*([-+]?\\d{1,18}) *([a-zA-Z]*)\\s*");

  /** How tightly operators bind, from the loosest to the tightest. */
  private enum Precedence {
    NONE,
    OR,
    AND,
    NOT,
    IS,
    COMPARISON,
    MEMBERSHIP,
    CONCATENATION,
    SUM,
    PRODUCT,
    SIGN,
    CAST;

    boolean isTighterThan(Precedence other) {
      return compareTo(other) > 0;
    }
  }

  private final Tokens tokens;
  private final Syntax tree;

  /** Those of the aggregate at hand, or of the whole. */
  private Syntax.Uses uses = new Syntax.Uses();

  private int draws;

  ExpressionParser(String sql) {
    tokens = new Tokens(sql);
    tree = expression();
    if (!tokens.peek().isEmpty()) {
      throw tokens.unexpected();
    }
  }

  Syntax tree() {
    return tree;
  }

  Syntax.Uses uses() {
    return uses;
  }

  private Syntax expression() {
    return tighterThan(Precedence.NONE);
  }

  /** An operand with all the operators after it that bind tighter than this. */
  private Syntax tighterThan(Precedence floor) {
    Syntax left = operand();
    for (Precedence next = nextOperator(); next.isTighterThan(floor); next = nextOperator()) {
      left = operation(left, next);
    }
    return left;
  }

  private Precedence nextOperator() {
    return switch (tokens.peek()) {
      case "OR" -> Precedence.OR;
      case "AND" -> Precedence.AND;
      case "IS", "ISNULL", "NOTNULL" -> Precedence.IS;
      case "=", "==", "<>", "!=", "<", "<=", ">", ">=" -> Precedence.COMPARISON;
      case "NOT", "IN", "BETWEEN", "LIKE", "ILIKE" -> Precedence.MEMBERSHIP;
      case "||" -> Precedence.CONCATENATION;
      case "+", "-" -> Precedence.SUM;
      case "*", "/", "%" -> Precedence.PRODUCT;
      case "::" -> Precedence.CAST;
      default -> Precedence.NONE;
    };
  }

  private Syntax operation(Syntax left, Precedence precedence) {
    if (precedence == Precedence.MEMBERSHIP) {
      return tokens.skip("NOT") ? new Syntax.Unary("NOT", membership(left)) : membership(left);
    }
    String operator = tokens.take().toUpperCase(Locale.ROOT);
    return switch (operator) {
      case "::" -> new Syntax.Cast(left, type());
      case "ISNULL", "NOTNULL" -> new Syntax.IsNull(left, operator.equals("NOTNULL"));
      case "IS" -> {
        boolean negated = tokens.skip("NOT");
        tokens.expect("NULL");
        yield new Syntax.IsNull(left, negated);
      }
      default -> new Syntax.Binary(operator, left, tighterThan(precedence));
    };
  }

  private Syntax membership(Syntax operand) {
    if (tokens.skip("IN")) {
      tokens.expect("(");
      return new Syntax.In(operand, listFrom(expression()));
    }
    boolean ignoresCase = tokens.skip("ILIKE");
    if (ignoresCase || tokens.skip("LIKE")) {
      Syntax pattern = tighterThan(Precedence.MEMBERSHIP);
      return new Syntax.Like(operand, pattern, tokens.skip("ESCAPE") ? escape() : "", ignoresCase);
    }
    tokens.expect("BETWEEN");
    Syntax least = tighterThan(Precedence.NOT);
    tokens.expect("AND");
    return new Syntax.Between(operand, least, tighterThan(Precedence.MEMBERSHIP));
  }

  private String escape() {
    if (operand() instanceof Syntax.Quoted quoted
        && quoted.text().matches("[\\p{ASCII}&&[^a-zA-Z]]?")) {
      return quoted.text();
    }
    throw new BadRequestException("ESCAPE takes one sign in quotes, such as '\\'");
  }

  private Syntax operand() {
    String token = tokens.peek();
    if (token.equals("+") || token.equals("-")) {
      // The least int is an int only together with its sign.
      return Tokens.isNumber(tokens.peek(1)) && !tokens.peek(2).equals("::")
          ? new Syntax.Numeral(tokens.take() + tokens.take())
          : new Syntax.Unary(tokens.take(), tighterThan(Precedence.SIGN));
    }
    if (tokens.skip("(")) {
      return closed(expression());
    }
    if (token.startsWith("'")) {
      return new Syntax.Quoted(Tokens.unquote(tokens.take()));
    }
    if (token.contains("\"")) {
      return name(Tokens.unquotePath(tokens.take()), true);
    }
    return Tokens.isNumber(token) ? new Syntax.Numeral(tokens.take()) : afterWord(word());
  }

  private Syntax afterWord(String word) {
    String keyword = word.toUpperCase(Locale.ROOT);
    if (tokens.peek().startsWith("'") && !keyword.matches("NOT|CASE|INTERVAL")) {
      return new Syntax.Typed(Casts.named(word), Tokens.unquote(tokens.take()));
    }
    return switch (keyword) {
      case "NULL" -> new Syntax.Null();
      case "TRUE", "FALSE" -> new Syntax.Typed(ScalarType.BOOLEAN, word);
      case "NOT" -> new Syntax.Unary(keyword, tighterThan(Precedence.NOT));
      case "CASE" -> cases();
      case "INTERVAL" -> interval();
      default -> tokens.skip("(") ? call(word.toLowerCase(Locale.ROOT)) : name(word, false);
    };
  }

  private Syntax cases() {
    Syntax subject = tokens.peek().equals("WHEN") ? null : expression();
    List<Syntax.When> whens = new ArrayList<>();
    do {
      tokens.expect("WHEN");
      Syntax test = expression();
      tokens.expect("THEN");
      whens.add(new Syntax.When(test, expression()));
    } while (tokens.peek().equals("WHEN"));
    Syntax otherwise = tokens.skip("ELSE") ? expression() : new Syntax.Null();
    tokens.expect("END");
    return new Syntax.Case(subject, whens, otherwise);
  }

  /** INTERVAL 3 DAY, INTERVAL '3' DAY, INTERVAL '3 days' or INTERVAL (n) DAY. */
  private Syntax interval() {
    Syntax count = operand();
    String unit = "";
    if (count instanceof Syntax.Quoted quoted) {
      Matcher parts = COUNT_AND_UNIT.matcher(quoted.text());
      if (parts.matches()) {
        count = new Syntax.Numeral(parts.group(1));
        unit = parts.group(2);
      }
    }
    if (count instanceof Syntax.Quoted || (unit.isEmpty() && !Tokens.isWord(tokens.peek()))) {
      throw new BadRequestException(
          "expected an interval such as INTERVAL 3 DAY or INTERVAL (n) HOUR");
    }
    return new Syntax.Interval(count, unit.isEmpty() ? word() : unit);
  }

  private Syntax call(String name) {
    if (name.equals("extract")) {
      String part = tokens.peek().startsWith("'") ? Tokens.unquote(tokens.take()) : word();
      tokens.expect("FROM");
      return closed(new Syntax.Extract(part.toLowerCase(Locale.ROOT), expression()));
    }
    if (name.equals("cast")) {
      Syntax operand = expression();
      tokens.expect("AS");
      return closed(new Syntax.Cast(operand, type()));
    }
    if (Aggregates.NAMES.contains(name)) {
      return aggregate(name);
    }
    if (name.equals("random")) {
      return closed(new Syntax.Draw(draws++));
    }
    Functions.checkName(name);
    if (tokens.skip(")")) {
      return new Syntax.Call(name, List.of());
    }
    Syntax first = expression();
    if (!name.equals("substring") || !tokens.skip("FROM")) {
      return new Syntax.Call(name, listFrom(first));
    }
    Syntax from = expression();
    return closed(
        new Syntax.Call(
            name, tokens.skip("FOR") ? List.of(first, from, expression()) : List.of(first, from)));
  }

  private Syntax aggregate(String name) {
    Syntax.Uses outer = uses;
    uses = new Syntax.Uses();
    if (tokens.peek().equals("*")) {
      throw new BadRequestException("name the table whose rows count, as in count(lines)");
    }
    Syntax.Aggregate aggregate = new Syntax.Aggregate(name, expression(), uses);
    if (tokens.peek().equals(",") && name.matches("min|max")) {
      throw new BadRequestException(
          "min and max are over a row's children; for several values, use least or greatest");
    }
    uses = outer;
    uses.aggregates().add(aggregate);
    return closed(aggregate);
  }

  /** A list up to its closing bracket. */
  private List<Syntax> listFrom(Syntax first) {
    List<Syntax> items = new ArrayList<>(List.of(first));
    while (tokens.skip(",")) {
      items.add(expression());
    }
    tokens.expect(")");
    return items;
  }

  private ScalarType type() {
    StringBuilder name = new StringBuilder(word());
    if (tokens.skip("PRECISION")) {
      name.append(" precision");
    }
    if (tokens.peek().equals("(")) {
      while (!tokens.skip(")")) {
        name.append(tokens.take());
      }
      name.append(')');
    }
    return Casts.named(name.toString());
  }

  private Syntax closed(Syntax inside) {
    tokens.expect(")");
    return inside;
  }

  private Syntax name(String text, boolean isQuoted) {
    Syntax.Name name = new Syntax.Name(text, isQuoted);
    uses.names().add(name);
    return name;
  }

  private String word() {
    if (!Tokens.isWord(tokens.peek())) {
      throw tokens.unexpected();
    }
    return tokens.take();
  }
}
