package dev.rowmill.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.IntStream;

/**
 * Reads the pattern of a {@link Domain.Patterned}.
 *
 * @hidden
 */
public final class PatternSlots {
  public static final int DIGIT = -10;

  public static final int LETTER = -26;

  private PatternSlots() {}

  /** For each byte of a value, that byte from 0 to 255, or {@link #DIGIT} or {@link #LETTER}. */
  public static int[] slots(String pattern) {
    byte[] bytes = pattern.getBytes(UTF_8);
    BadRequestException.checkRange("the length of a pattern", bytes.length, 1, Bounds.LIMIT);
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
