package dev.rowmill.internal.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.PatternSlots;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Values;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Tells whether strings that Rowmill makes up, and no user listed, can spell a given word. */
public final class MadeUpTexts {
  /**
   * A domain of up to this many strings is searched; in a larger one, any that fits may be there.
   */
  private static final long MOST_SEARCHED = 1 << 20;

  private MadeUpTexts() {}

  /** For a written column of strings or bytes, whose plain text has the word's characters. */
  public static boolean mayHold(TableGenerator table, String name, String word) {
    Selection selection = table.selection();
    Values origin = Guarantees.origin(selection.spec(), selection.table().column(name));
    if (origin instanceof Values.Fresh fresh) {
      return fits(word, fresh.type(), fresh.length());
    }
    if (!(origin instanceof Values.Keyed keyed)) {
      return origin instanceof Values.Template || origin instanceof Values.Expression;
    }
    boolean fits =
        keyed.domain() instanceof Domain.Strings strings
            ? fits(word, strings.type(), strings.length())
            : keyed.domain() instanceof Domain.Patterned patterned
                && fits(word, PatternSlots.slots(patterned.pattern()));
    return fits
        && (table.keyCounts().getOrDefault(name, Long.MAX_VALUE) > MOST_SEARCHED
            || !table.hasEveryKeyAtHand(name)
            || search(table, name, word));
  }

  private static boolean fits(String word, ScalarType type, Bounds length) {
    int perUnit = type.kind() == Kind.BYTES ? 2 : 1;
    return word.length() % perUnit == 0
        && word.length() / perUnit >= length.min()
        && word.length() / perUnit <= length.max();
  }

  private static boolean fits(String word, int[] slots) {
    byte[] bytes = word.getBytes(UTF_8);
    return bytes.length == slots.length
        && IntStream.range(0, slots.length)
            .allMatch(
                i ->
                    switch (slots[i]) {
                      case PatternSlots.DIGIT -> bytes[i] >= '0' && bytes[i] <= '9';
                      case PatternSlots.LETTER -> bytes[i] >= 'A' && bytes[i] <= 'Z';
                      default -> (bytes[i] & 0xFF) == slots[i];
                    });
  }

  private static boolean search(TableGenerator table, String name, String word) {
    DictionaryVector column =
        (DictionaryVector) table.newBatch(Set.of(name), Set.of(name)).vectors().get(0);
    for (long first = 0; first < column.keyCount(); first += column.capacity()) {
      long[] keys =
          LongStream.range(first, Math.min(column.keyCount(), first + column.capacity())).toArray();
      column.dictionary().fill(keys, keys.length);
      if (IntStream.range(0, keys.length)
          .mapToObj(column.dictionary().vector()::get)
          .anyMatch(
              value ->
                  word.equals(
                      value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value))) {
        return true;
      }
    }
    return false;
  }
}
