package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.spec.ScalarType;
import java.util.Arrays;

/**
 * The operations that look for one string in another. They work on bytes, since no character of
 * UTF-8 starts inside another.
 */
final class TextSearches {
  /** Unicode's space separators. */
  static final String SPACES =
      " \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000";

  private TextSearches() {}

  static Node replace(Calls calls, Node texts, Node needles, Node replacements) {
    return calls.eachCell(
        "replace",
        Calls.texts(
            ScalarType.STRING,
            texts.shape().maxBytes() * Math.max(1, replacements.shape().maxBytes()),
            Texts.partOf(texts).profile().or(Texts.shapeOf(replacements).profile())),
        (frame, out) -> {
          TextVector text = frame.texts(texts);
          TextVector needle = frame.texts(needles);
          TextVector replacement = frame.texts(replacements);
          TextVector result = (TextVector) out;
          return i -> {
            int size = needle.lengths()[i];
            int to = result.start(i);
            for (int at = text.start(i), end = end(text, i); at < end; ) {
              int found =
                  size == 0
                      ? end
                      : find(text.bytes(), at, end, needle.bytes(), needle.start(i), size);
              to = Words.copy(text.bytes(), at, result.bytes(), to, found - at, text.maxLength());
              if (found < end) {
                to =
                    Words.copy(
                        replacement.bytes(),
                        replacement.start(i),
                        result.bytes(),
                        to,
                        replacement.lengths()[i],
                        replacement.maxLength());
              }
              at = found + size;
            }
            result.lengths()[i] = to - result.start(i);
          };
        },
        texts,
        needles,
        replacements);
  }

  /**
   * The part of that number, from 1 or back from -1; empty if there is none. With no separator,
   * each character is a part.
   */
  static Node splitPart(Calls calls, Node texts, Node separators, Node number) {
    return calls.eachCell(
        "split_part",
        Texts.partOf(texts),
        (frame, out) -> {
          TextVector text = frame.texts(texts);
          TextVector separator = frame.texts(separators);
          long[] numbers = frame.longs(number);
          return i -> {
            int size = separator.lengths()[i];
            int end = end(text, i);
            long wanted = numbers[i];
            if (wanted < 0) {
              wanted += 2;
              for (int at = partEnd(text, text.start(i), separator, i);
                  at < end;
                  at = partEnd(text, at + size, separator, i)) {
                wanted++;
              }
            }
            int from = text.start(i);
            int to = partEnd(text, from, separator, i);
            for (; wanted > 1 && to < end; wanted--) {
              from = to + size;
              to = partEnd(text, from, separator, i);
            }
            ((TextVector) out).set(i, text.bytes(), from, wanted == 1 ? to - from : 0);
          };
        },
        texts,
        separators,
        number);
  }

  /** Takes any of some characters off one end, or both. */
  static Node trim(Calls calls, Node texts, Node characters, boolean left, boolean right) {
    return calls.eachCell(
        "trim " + left + right,
        Texts.partOf(texts),
        (frame, out) -> {
          TextVector text = frame.texts(texts);
          TextVector set = frame.texts(characters);
          byte[] bytes = text.bytes();
          return i -> {
            int from = text.start(i);
            int to = end(text, i);
            while (left
                && from < to
                && holds(set, i, bytes, from, Texts.nextCharacter(bytes, from, to))) {
              from = Texts.nextCharacter(bytes, from, to);
            }
            while (right && from < to) {
              int last = to - 1;
              while (last > from && Texts.continues(bytes[last])) {
                last--;
              }
              if (!holds(set, i, bytes, last, to)) {
                break;
              }
              to = last;
            }
            ((TextVector) out).set(i, bytes, from, to - from);
          };
        },
        texts,
        characters);
  }

  /**
   * In the pattern, % stands for any characters and _ for one, unless the escape comes before it.
   */
  static Node like(Calls calls, Node texts, Node patterns, String escape) {
    int escapeByte = escape.isEmpty() ? Integer.MAX_VALUE : escape.charAt(0);
    return calls.eachCell(
        "like " + escape,
        Calls.any(ScalarType.BOOLEAN),
        (frame, out) -> {
          TextVector text = frame.texts(texts);
          TextVector pattern = frame.texts(patterns);
          return i ->
              ((NumberVector) out).unscaled()[i] = matches(text, pattern, i, escapeByte) ? 1 : 0;
        },
        texts,
        patterns);
  }

  /**
   * After a mismatch only the last % need take more, so the time is at most the product of the
   * lengths.
   */
  private static boolean matches(TextVector text, TextVector pattern, int index, int escape) {
    byte[] bytes = text.bytes();
    byte[] signs = pattern.bytes();
    int end = end(text, index);
    int last = end(pattern, index);
    int sign = pattern.start(index);
    int afterPercent = -1;
    int taken = 0;
    for (int at = text.start(index); at < end || sign < last; ) {
      boolean isEscaped = sign + 1 < last && signs[sign] == escape;
      int own = isEscaped ? sign + 1 : sign;
      if (sign < last && !isEscaped && signs[sign] == '%') {
        if (++sign == last) {
          return true;
        }
        afterPercent = sign;
        taken = at;
      } else if (sign < last && at < end && !isEscaped && signs[sign] == '_') {
        sign++;
        at = Texts.nextCharacter(bytes, at, end);
      } else if (sign < last && at < end && signs[own] == bytes[at]) {
        sign = own + 1;
        at++;
      } else if (afterPercent >= 0 && taken < end) {
        sign = afterPercent;
        taken = Texts.nextCharacter(bytes, taken, end);
        at = taken;
      } else {
        return false;
      }
    }
    return true;
  }

  private static int partEnd(TextVector text, int from, TextVector separator, int index) {
    int end = end(text, index);
    return separator.lengths()[index] == 0
        ? Math.min(end, Texts.nextCharacter(text.bytes(), from, end))
        : find(
            text.bytes(),
            from,
            end,
            separator.bytes(),
            separator.start(index),
            separator.lengths()[index]);
  }

  private static boolean holds(TextVector set, int index, byte[] bytes, int start, int to) {
    return find(set.bytes(), set.start(index), end(set, index), bytes, start, to - start)
        < end(set, index);
  }

  /**
   * Where a needle of at least one byte first starts, or else the end. It looks for the first byte
   * a word at a time.
   */
  private static int find(byte[] bytes, int from, int end, byte[] needle, int start, int size) {
    long ones = 0x0101010101010101L;
    long firsts = (needle[start] & 0xFF) * ones;
    for (int at = from; at + size <= end; ) {
      long difference = Words.get(bytes, at) ^ firsts;
      long hits = (difference - ones) & ~difference & (ones << 7);
      at += Long.numberOfTrailingZeros(hits) >>> 3;
      if (hits != 0 && at + size <= end) {
        if (size == 1 || Arrays.equals(bytes, at, at + size, needle, start, start + size)) {
          return at;
        }
        at++;
      }
    }
    return end;
  }

  private static int end(TextVector text, int index) {
    return text.start(index) + text.lengths()[index];
  }
}
