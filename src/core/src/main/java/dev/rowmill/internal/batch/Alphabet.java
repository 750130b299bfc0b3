package dev.rowmill.internal.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;

/**
 * What some texts can hold, so that a format need look at each only if it might have to quote it.
 *
 * @param ascii their ASCII characters, in order
 * @param beyondAscii whether they can hold any other
 * @param empty whether one can be empty
 */
public record Alphabet(String ascii, boolean beyondAscii, boolean empty) implements Serializable {
  public static final Alphabet NONE = new Alphabet("", false, false);
  public static final Alphabet DIGITS = of("0123456789");
  public static final Alphabet LETTERS = of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");

  /** The characters of a text. */
  public static Alphabet of(String text) {
    boolean[] seen = new boolean[256];
    for (byte next : text.getBytes(UTF_8)) {
      seen[next & 0xFF] = true;
    }
    return ofBytes(seen, false);
  }

  /** The alphabet of the bytes of UTF-8 that are marked as seen. */
  public static Alphabet ofBytes(boolean[] seen, boolean empty) {
    StringBuilder ascii = new StringBuilder();
    boolean beyond = false;
    for (int i = 0; i < 128; i++) {
      if (seen[i]) {
        ascii.append((char) i);
      }
      beyond |= seen[128 + i];
    }
    return new Alphabet(ascii.toString(), beyond, empty);
  }

  public static Alphabet any() {
    boolean[] all = new boolean[256];
    Arrays.fill(all, true);
    return ofBytes(all, true);
  }

  public Alphabet or(Alphabet other) {
    return new Alphabet(
        of(ascii + other.ascii).ascii, beyondAscii || other.beyondAscii, empty || other.empty);
  }

  public Alphabet and(String characters) {
    return or(of(characters));
  }

  public Alphabet withEmpty(boolean mayBeEmpty) {
    return new Alphabet(ascii, beyondAscii, mayBeEmpty);
  }

  public boolean mayHoldAnyOf(String characters) {
    for (int i = 0; i < characters.length(); i++) {
      if (mayHold(characters.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  public boolean mayEqual(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!mayHold(text.charAt(i))) {
        return false;
      }
    }
    return empty || !text.isEmpty();
  }

  private boolean mayHold(char c) {
    return c < 128 ? ascii.indexOf(c) >= 0 : beyondAscii;
  }
}
