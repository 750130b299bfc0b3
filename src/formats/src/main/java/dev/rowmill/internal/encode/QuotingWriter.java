package dev.rowmill.internal.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.text.CellWriter;
import java.util.Arrays;

/** Puts another writer's text in quotes where CSV needs them. */
public final class QuotingWriter extends CellWriter {
  private final CellWriter values;
  private final byte[] nullText;
  private final boolean isWholeLine;

  /** 1 for each byte that calls for quotes. Of a longer character, only the first is marked. */
  private final byte[] special = new byte[256];

  private QuotingWriter(CellWriter values, String specials, String nullText, boolean isWholeLine) {
    super(values.cells());
    this.isWholeLine = isWholeLine;
    this.values = values;
    this.nullText = nullText.getBytes(UTF_8);
    specials
        .codePoints()
        .forEach(c -> special[Character.toString(c).getBytes(UTF_8)[0] & 0xFF] = 1);
  }

  /**
   * Quotes a text that holds one of the specials, is empty or is that of a null; and a whole line
   * of blanks, which pandas would drop.
   */
  public static CellWriter of(
      CellWriter values, String specials, String nullText, boolean isWholeLine) {
    Alphabet alphabet = values.profile().alphabet();
    return alphabet.mayHoldAnyOf(isWholeLine ? specials + " \t" : specials)
            || alphabet.empty()
            || alphabet.mayEqual(nullText)
        ? new QuotingWriter(values, specials, nullText, isWholeLine)
        : values;
  }

  @Override
  public int maxBytes() {
    return values.maxBytes() * (values.profile().alphabet().mayHoldAnyOf("\"") ? 2 : 1) + 2;
  }

  @Override
  public TextProfile profile() {
    return values.profile().and("\"").neverEmpty();
  }

  @Override
  public void prepare(int count) {
    values.prepare(count);
  }

  @Override
  public int write(int index, byte[] out, int at) {
    int end = values.write(index, out, at);
    int marks = 0;
    for (int i = at; i < end; i++) {
      marks |= special[out[i] & 0xFF];
    }
    boolean plain =
        marks == 0
            && end > at
            && !(isWholeLine && isBlank(out, at, end))
            && !(end - at == nullText.length
                && Arrays.equals(out, at, end, nullText, 0, nullText.length));
    return plain ? end : quote(out, at, end);
  }

  private static boolean isBlank(byte[] text, int from, int to) {
    while (from < to && (text[from] == ' ' || text[from] == '\t')) {
      from++;
    }
    return from == to;
  }

  /** In place, from the back. */
  private static int quote(byte[] out, int from, int to) {
    int end = to + 2;
    for (int i = from; i < to; i++) {
      end += out[i] == '"' ? 1 : 0;
    }
    int write = end - 1;
    out[write] = '"';
    int read = to;
    while (write > read + 1) {
      out[--write] = out[--read];
      if (out[read] == '"') {
        out[--write] = '"';
      }
    }
    System.arraycopy(out, from, out, from + 1, read - from);
    out[from] = '"';
    return end;
  }
}
