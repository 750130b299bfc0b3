package dev.rowmill.spec;

import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One column of a table's order. Nulls come last, in either direction. */
public record SortKey(String column, boolean isDescending) implements Serializable {
  private static final Pattern WITH_DIRECTION = Pattern.compile("(?is)(.*\\S)\\s+(asc|desc)");

  /** Reads {@code id}, {@code id asc} or {@code id desc}. */
  public static SortKey parse(String text) {
    Matcher parts = WITH_DIRECTION.matcher(text);
    return parts.matches()
        ? new SortKey(parts.group(1), parts.group(2).equalsIgnoreCase("desc"))
        : new SortKey(text, false);
  }

  /** What {@link #parse} reads. */
  @Override
  public String toString() {
    return column
        + (isDescending ? " desc" : WITH_DIRECTION.matcher(column).matches() ? " asc" : "");
  }
}
