package dev.rowmill.internal.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.literal.PatternSlots;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Tells whether strings that Rowmill makes up, and no user listed, can spell a given word. */
public final class RandomTextSearch {
  /**
   * A domain of up to this many strings is searched; in a larger one, any that fits may be there.
   */
  private static final long MOST_SEARCHED = 1 << 20;

  private RandomTextSearch() {}

  /** For a written column of strings or bytes, whose plain text has the word's characters. */
  public static boolean mayHold(TableSlice table, String name, String word) {
    BoundColumn column = table.column(name);
    Values origin = column.origin().definition().values();
    String suffix = column.origin().definition().suffix();
    if (!suffix.isEmpty()) {
      return word.endsWith(suffix) || column.origin().definition().maxLength() > 0;
    }
    if (origin instanceof Values.Fresh fresh) {
      return fits(word, fresh.type(), fresh.length());
    }
    if (!(origin instanceof Values.Keyed keyed)) {
      return column.origin().keys() == null;
    }
    boolean fits =
        keyed.domain() instanceof Domain.Strings strings
            ? fits(word, strings.type(), strings.length())
            : keyed.domain() instanceof Domain.Matching matching
                ? word.matches(matching.regex())
                : keyed.domain() instanceof Domain.Patterned patterned
                    && fits(word, PatternSlots.slots(patterned.pattern()));
    return fits
        && column
            .dictionary()
            .filter(space ->
                space.size() <= MOST_SEARCHED
                    && new Footprint(List.of(space.values())).weights().isEmpty())
            .map(space ->
                search(
                    new TableGenerator(table, new Resources(Map.of())).newBatchOfValues(name),
                    space.size(),
                    word))
            .orElse(true);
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
            .allMatch(i ->
                switch (slots[i]) {
                  case PatternSlots.DIGIT -> bytes[i] >= '0' && bytes[i] <= '9';
                  case PatternSlots.LETTER -> bytes[i] >= 'A' && bytes[i] <= 'Z';
                  default -> (bytes[i] & 0xFF) == slots[i];
                });
  }

  private static boolean search(Batch values, long keys, String word) {
    for (long first = 0; first < keys; first += values.capacity()) {
      if (IntStream.range(0, values.fill(first, keys))
          .mapToObj(values.vectors().get(0)::get)
          .anyMatch(value ->
              word.equals(
                  value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value))) {
        return true;
      }
    }
    return false;
  }
}
