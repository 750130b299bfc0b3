package dev.rowmill.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.TextProfile;
import java.util.HashMap;
import java.util.Map;

/** Replaces some ASCII characters in another writer's text. */
public final class EscapingWriter extends CellWriter {
  /** What a character is written as, which for most is itself. */
  public interface Escapes {
    String of(char ascii);
  }

  private final CellWriter values;
  private final String escapeCharacters;
  private final int longest;
  private final byte[][] replacements = new byte[256][];

  /** For each byte, how many more its replacement has. */
  private final byte[] growth = new byte[256];

  private EscapingWriter(CellWriter values, Map<Character, String> escaped) {
    super(values.cells());
    this.values = values;
    escaped.forEach((ascii, text) -> {
      replacements[ascii] = text.getBytes(UTF_8);
      growth[ascii] = (byte) (text.length() - 1);
    });
    escapeCharacters = String.join("", escaped.values());
    longest = escaped.values().stream().mapToInt(String::length).max().orElseThrow();
  }

  /**
   * The writer itself, if its texts hold nothing to replace. A replacement is longer than what it
   * replaces.
   */
  public static CellWriter of(CellWriter values, Escapes escapes) {
    Map<Character, String> escaped = new HashMap<>();
    values
        .profile()
        .alphabet()
        .ascii()
        .chars()
        .forEach(c -> escaped.put((char) c, escapes.of((char) c)));
    escaped.values().removeIf(text -> text.length() == 1);
    return escaped.isEmpty() ? values : new EscapingWriter(values, escaped);
  }

  @Override
  public int maxBytes() {
    return values.maxBytes() * longest;
  }

  @Override
  public TextProfile profile() {
    return values.profile().and(escapeCharacters);
  }

  @Override
  public void prepare(int count) {
    values.prepare(count);
  }

  @Override
  public int write(int index, byte[] out, int at) {
    int read = values.write(index, out, at);
    int end = read;
    for (int i = at; i < read; i++) {
      end += growth[out[i] & 0xFF];
    }
    // In place, from the back, until nothing is left to replace.
    for (int write = end; write > read; ) {
      byte next = out[--read];
      if (growth[next & 0xFF] == 0) {
        out[--write] = next;
      } else {
        write -= replacements[next].length;
        System.arraycopy(replacements[next], 0, out, write, replacements[next].length);
      }
    }
    return end;
  }
}
