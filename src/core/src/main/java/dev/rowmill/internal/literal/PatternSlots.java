package dev.rowmill.internal.literal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Domain;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the pattern of a {@link Domain.Patterned}. */
public final class PatternSlots {
  public static final int DIGIT = -10;

  public static final int LETTER = -26;

  /** A class such as [a-z], a count such as {4} after a slot or a class, or \d or \w. */
  private static final Pattern REGULAR_EXPRESSION =
      Pattern.compile(
          "(?<!\\\\)(?:\\\\\\\\)*+(\\[\\^?\\w{0,9}\\w-\\w[-\\w]{0,40}]|[\\]#?]\\{\\d+(,\\d*)?}|\\\\[dw])");

  private PatternSlots() {}

  /** Refuses what was not meant as a pattern, since its text would be written as it stands. */
  public static String checked(String pattern) {
    String rules = "in a pattern # is a digit, ? a capital letter, and all else stands as it is";
    if (IntStream.of(slots(pattern)).allMatch(slot -> slot >= 0)) {
      throw new BadRequestException(
          "it has no # or ?, so every row would be this very text; "
              + rules
              + ". For a regular expression use the key regex, and for one fixed text values: [text]");
    }
    Matcher syntax = REGULAR_EXPRESSION.matcher(pattern);
    if (syntax.find()) {
      throw new BadRequestException(
          Literals.quote(syntax.group(1))
              + " belongs to a regular expression, but "
              + rules
              + "; use the key regex, or a backslash before a bracket to keep it as text");
    }
    return pattern;
  }

  /** For each byte of a value, that byte from 0 to 255, or {@link #DIGIT} or {@link #LETTER}. */
  public static int[] slots(String pattern) {
    byte[] bytes = pattern.getBytes(UTF_8);
    Checks.range("the length of a pattern", bytes.length, 1, Bounds.LIMIT);
    IntStream.Builder slots = IntStream.builder();
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] != '\\') {
        slots.add(bytes[i] == '#' ? DIGIT : bytes[i] == '?' ? LETTER : bytes[i] & 0xFF);
      } else if (++i < bytes.length) {
        slots.add(bytes[i] & 0xFF);
      } else {
        throw new BadRequestException("the pattern ends in a backslash; write two for one");
      }
    }
    return slots.build().toArray();
  }

  /** How many texts the leading slots can tell apart, as far as a long can count them. */
  public static long room(String pattern) {
    long room = 1;
    for (int slot : slots(pattern)) {
      if (slot < 0 && room > Long.MAX_VALUE / -slot) {
        break;
      }
      room *= slot < 0 ? -slot : 1;
    }
    return room;
  }
}
