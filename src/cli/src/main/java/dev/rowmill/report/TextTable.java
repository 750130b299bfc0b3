package dev.rowmill.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jline.utils.WCWidth;

/** Rows of text in aligned columns, cut to a width. Control characters are shown as escapes. */
public final class TextTable {
  private static final String GAP = "  ";
  private static final String CUT = "…";

  /** A column is left out rather than cut to less. */
  private static final int NARROWEST = 8;

  private final List<Boolean> rightAligned;
  private final List<List<String>> rows = new ArrayList<>();
  private int headings;

  TextTable(List<Boolean> rightAligned) {
    this.rightAligned = rightAligned;
  }

  /** One text on a line of its own. */
  public static String line(String text, int width) {
    return cut(escape(text), width) + "\n";
  }

  TextTable heading(List<String> cells) {
    headings++;
    return row(cells);
  }

  TextTable row(List<String> cells) {
    rows.add(cells.stream().map(TextTable::escape).toList());
    return this;
  }

  public String render(int lineWidth) {
    int[] widths =
        fit(
            IntStream.range(0, rightAligned.size())
                .map(column ->
                    rows.stream().mapToInt(row -> width(row.get(column))).reduce(1, Math::max))
                .toArray(),
            lineWidth);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < rows.size(); i++) {
      text.append(render(rows.get(i), widths));
      if (i == headings - 1) {
        text.append(render(IntStream.of(widths).mapToObj("-"::repeat).toList(), widths));
      }
    }
    int hidden = rightAligned.size() - widths.length;
    return text
        + (hidden == 0
            ? ""
            : line("and " + hidden + " more column" + (hidden == 1 ? "" : "s"), lineWidth));
  }

  private String render(List<String> cells, int[] widths) {
    StringJoiner line = new StringJoiner(GAP);
    for (int column = 0; column < widths.length; column++) {
      String cell = cut(cells.get(column), widths[column]);
      String padding = " ".repeat(widths[column] - width(cell));
      line.add(rightAligned.get(column) ? padding + cell : cell + padding);
    }
    return line.toString().stripTrailing() + "\n";
  }

  /** The widths of as many columns as fit, of which the widest are cut first. */
  private static int[] fit(int[] wanted, int lineWidth) {
    int shown = 0;
    for (long used = -GAP.length();
        shown < wanted.length
            && (shown == 0
                || used + GAP.length() + Math.min(NARROWEST, wanted[shown]) <= lineWidth);
        shown++) {
      used += GAP.length() + Math.min(NARROWEST, wanted[shown]);
    }
    int[] kept = Arrays.copyOf(wanted, shown);
    int most = 1;
    for (int bit = 1 << 30; bit > 0; bit >>= 1) {
      int wider = most + bit;
      most =
          wider > 0
                  && IntStream.of(kept)
                              .mapToLong(width -> Math.min(width, wider) + (long) GAP.length())
                              .sum()
                          - GAP.length()
                      <= lineWidth
              ? wider
              : most;
    }
    int limit = most;
    return IntStream.of(kept).map(width -> Math.min(width, limit)).toArray();
  }

  private static String cut(String text, int width) {
    if (width(text) <= width) {
      return text;
    }
    int end = 0;
    for (int used = 1; (used += width(text.codePointAt(end))) <= width; ) {
      end = text.offsetByCodePoints(end, 1);
    }
    return text.substring(0, end) + CUT;
  }

  private static int width(String text) {
    return text.codePoints().map(TextTable::width).sum();
  }

  private static int width(int codePoint) {
    return Math.max(0, WCWidth.wcwidth(codePoint));
  }

  /** Escapes control characters, and the invisible marks that turn the direction of writing. */
  static String escape(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .forEach(c -> {
          int named = "\n\r\t".indexOf(c);
          boolean hidden =
              Character.isISOControl(c)
                  || (c >= 0x2028 && c <= 0x202E)
                  || (c >= 0x2066 && c <= 0x2069);
          shown.append(
              named >= 0
                  ? "\\" + "nrt".charAt(named)
                  : hidden ? "\\u" + HexFormat.of().toHexDigits((char) c) : Character.toString(c));
        });
    return shown.toString();
  }
}
