package dev.rowmill.internal.ddl;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.create.table.CreateTable;
import net.sf.jsqlparser.statement.create.table.TableElement;

/**
 * JSqlParser, for one clause at a time. Each method gives nothing for a clause that it does not
 * understand.
 */
final class SqlParser {
  private interface Rule<T> {
    T parse(CCJSqlParser parser) throws ParseException;
  }

  /** The parser's time and stack grow quickly with the brackets of an expression. */
  private static final int MAX_DEPTH = 30;

  /** Most columns of a schema are declared as many others are. */
  private final Map<String, Optional<TableElement>> elements = new HashMap<>();

  /** A column or a constraint, as the only one of a table. */
  Optional<TableElement> element(String sql) {
    return elements.computeIfAbsent(
        sql,
        unused ->
            statement("CREATE TABLE t (" + sql + ")", CreateTable.class)
                .map(CreateTable::getTableElements)
                .map(all -> all.get(0)));
  }

  static Optional<Expression> condition(String sql) {
    return parse(sql, CCJSqlParser::Expression);
  }

  static <T extends Statement> Optional<T> statement(String sql, Class<T> kind) {
    return parse(sql, CCJSqlParser::SingleStatement).filter(kind::isInstance).map(kind::cast);
  }

  private static <T> Optional<T> parse(String sql, Rule<T> rule) {
    if (sql.isBlank() || CCJSqlParserUtil.getNestingDepth(sql) > MAX_DEPTH) {
      return Optional.empty();
    }
    try {
      CCJSqlParser parser = CCJSqlParserUtil.newParser(sql).withAllowComplexParsing(false);
      T parsed = rule.parse(parser);
      return parser.getNextToken().kind == CCJSqlParserConstants.EOF
          ? Optional.of(parsed)
          : Optional.empty();
    } catch (ParseException | TokenMgrException | IllegalArgumentException notUnderstood) {
      return Optional.empty();
    }
  }
}
