package dev.rowmill.internal.ddl;

import dev.rowmill.spec.BadRequestException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a dump into statements, as psql and mysql do, in constant memory. It drops comments, the
 * clients' own commands, and data.
 */
final class Statements {
  /** No definition of a table is longer. */
  private static final int MAX_CHARACTERS = 4_000_000;

  private static final Pattern WANTED =
      Pattern.compile("(?is)(CREATE|ALTER|DROP|COPY|SET|USE|DO)\\b.*");
  private static final Pattern COPY = Pattern.compile("(?is)COPY\\b.*\\bFROM\\s+STDIN\\b.*");
  private static final Pattern OTHER_DIALECT = Pattern.compile("(?i)MySQL|MariaDB");

  /** By then a statement's first word is whole. */
  private static final int HEAD = 12;

  private final BufferedReader in;
  private final StringBuilder text = new StringBuilder();
  private String delimiter = ";";
  private boolean isSkipped;
  private long line = 1;
  private long firstLine;

  /**
   * Whether a backslash escapes in any string, and # starts a comment, as in MySQL, Hive and Spark.
   */
  private boolean hasBackticks;

  Statements(Reader in) {
    this.in = new BufferedReader(in, 1 << 16);
  }

  /** The line on which the last statement starts. */
  long line() {
    return firstLine;
  }

  /** The next statement that could define something; or null, at the end. */
  @Nullable String next() throws IOException {
    for (int c = read(); c >= 0; c = read()) {
      if (text.isEmpty() && !start(c)) {
        continue;
      }
      if (c == delimiter.charAt(0) && skip(delimiter.substring(1))) {
        String statement = finish();
        if (COPY.matcher(statement).matches()) {
          skipData();
        } else if (!statement.isEmpty()) {
          return statement;
        }
      } else {
        take((char) c);
      }
    }
    String last = finish();
    return last.isEmpty() ? null : last;
  }

  /** Deals with what stands between statements, and tells whether this character may start one. */
  private boolean start(int c) throws IOException {
    firstLine = line;
    if (c == '\\' || c == '#') {
      if (COPY.matcher(restOfLine()).matches()) {
        skipData();
      }
      return false;
    }
    if ((c == 'D' || c == 'd') && skip("ELIMITER ")) {
      String word = restOfLine().strip();
      delimiter = word.isEmpty() ? ";" : word;
      return false;
    }
    return !Character.isWhitespace(c);
  }

  private void take(char c) throws IOException {
    if ((c == '-' && skip("-")) || (c == '#' && hasBackticks)) {
      boolean isBanner = firstLine <= 3;
      hasBackticks |= OTHER_DIALECT.matcher(restOfLine()).find() && isBanner;
      separate();
    } else if (c == '/' && skip("*")) {
      skipThrough("*/", false);
      separate();
    } else if (c == '\'' || c == '"' || c == '`') {
      quoted(c);
    } else if (c == '$' && !followsWord()) {
      dollarQuoted();
    } else {
      append(c);
    }
  }

  /** A quote inside is written twice, however it came. */
  private void quoted(char quote) throws IOException {
    hasBackticks |= quote == '`';
    boolean escapes =
        quote != '`'
            && (hasBackticks
                || (quote == '\''
                    && text.length() > 1
                    && text.substring(text.length() - 2).matches("\\W[eE]")));
    append(quote);
    for (int c = read(); c != quote; c = read()) {
      boolean isEscaped = c == '\\' && escapes;
      c = isEscaped ? read() : c;
      if (c < 0) {
        throw new BadRequestException(
            "the statement on line " + firstLine + " has a quote that is never closed");
      }
      append((char) c);
      if (isEscaped && c == quote) {
        append(quote);
      }
    }
    append(quote);
  }

  private void dollarQuoted() throws IOException {
    in.mark(SqlSource.MAX_NAME + 1);
    StringBuilder mark = new StringBuilder("$");
    int c = in.read();
    for (;
        (Character.isLetterOrDigit(c) || c == '_') && mark.length() < SqlSource.MAX_NAME;
        c = in.read()) {
      mark.append((char) c);
    }
    if (c != '$') {
      in.reset();
      append('$');
      return;
    }
    append('\'');
    skipThrough(mark + "$", true);
    append('\'');
  }

  private void skipThrough(String end, boolean isString) throws IOException {
    for (int c = read(); c != end.charAt(0) || !skip(end.substring(1)); c = read()) {
      if (c < 0) {
        throw new BadRequestException(
            "the statement on line " + firstLine + " has no closing " + end);
      }
      for (int copies = !isString ? 0 : c == '\'' ? 2 : 1; copies > 0; copies--) {
        append((char) c);
      }
    }
  }

  private void skipData() throws IOException {
    for (String row = in.readLine(); row != null; row = in.readLine()) {
      line++;
      if (row.equals("\\.")) {
        return;
      }
    }
  }

  private String restOfLine() throws IOException {
    line++;
    return Objects.requireNonNullElse(in.readLine(), "");
  }

  /** Reads past a text if that comes next, in any case. */
  private boolean skip(String wanted) throws IOException {
    in.mark(wanted.length() + 1);
    for (int i = 0; i < wanted.length(); i++) {
      if (Character.toUpperCase(in.read()) != Character.toUpperCase((int) wanted.charAt(i))) {
        in.reset();
        return false;
      }
    }
    return true;
  }

  private boolean followsWord() {
    return !text.isEmpty() && Character.isJavaIdentifierPart(text.charAt(text.length() - 1));
  }

  private void separate() {
    if (!text.isEmpty()) {
      append(' ');
    }
  }

  /** Of a statement that is skipped, only the last characters are kept. */
  private void append(char c) {
    if (text.length() == HEAD && (isSkipped || !WANTED.matcher(text).matches())) {
      isSkipped = true;
      text.delete(0, HEAD - 2);
    }
    if (text.length() == MAX_CHARACTERS) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "the statement on line %d is longer than %,d characters",
              firstLine,
              MAX_CHARACTERS));
    }
    text.append(c);
  }

  private String finish() {
    String statement = isSkipped ? "" : text.toString().strip();
    text.setLength(0);
    isSkipped = false;
    return statement;
  }

  private int read() throws IOException {
    int c = in.read();
    line += c == '\n' ? 1 : 0;
    return c;
  }
}
