package dev.rowmill.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.literal.Memo;
import dev.rowmill.internal.time.TimePart;
import dev.rowmill.internal.time.TimePattern;
import dev.rowmill.internal.time.Zone;
import dev.rowmill.spec.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pattern for times as tables: the text of each of its pieces for each value. Immutable. */
final class TimeTexts {
  /**
   * The texts of one piece, with the constants after it.
   *
   * @param part what they are looked up by; if null, the zone's era
   * @param snippets each text in so many snippets: all first ones, then all second ones, and so on
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Lookup(@Nullable TimePart part, long[][] snippets) {}

  private record Key(String pattern, Kind kind, Zone zone) {}

  private static final Memo<Key, TimeTexts> KNOWN = new Memo<>(TimeTexts::new);

  final List<Lookup> lookups = new ArrayList<>();
  final Zone zone;
  final int maxBytes;
  final Alphabet alphabet;

  static TimeTexts of(String pattern, Kind kind, Zone zone) {
    return KNOWN.get(new Key(pattern, kind, zone));
  }

  private TimeTexts(Key key) {
    zone = key.zone();
    List<TimePattern.Piece> pieces = TimePattern.parse(key.pattern(), key.kind(), zone);
    boolean[] seen = new boolean[256];
    int bytes = 0;
    for (int first = 0, end = 0; first < pieces.size(); first = end) {
      // Neighbours that need the same part, as %d/%m/ do, are one look-up.
      TimePattern.Piece lead = pieces.get(first);
      for (; end < pieces.size(); end++) {
        TimePattern.Piece next = pieces.get(end);
        lead = lead instanceof TimePattern.Constant ? next : lead;
        if (!(next instanceof TimePattern.Constant) && partOf(next) != partOf(lead)) {
          break;
        }
      }
      bytes += tabulate(partOf(lead), pieces.subList(first, end), seen);
    }
    maxBytes = bytes;
    alphabet =
        Alphabet.ofBytes(seen, pieces.stream().allMatch(new TimePattern.Constant("")::equals));
  }

  /** Adds a look-up, marks its bytes as seen, and returns the length of its longest text. */
  private int tabulate(@Nullable TimePart part, List<TimePattern.Piece> pieces, boolean[] seen) {
    byte[][] texts = new byte[part == null ? zone.eraCount() : part.count()][];
    int longest = 0;
    for (int value = 0; value < texts.length; value++) {
      StringBuilder text = new StringBuilder();
      for (TimePattern.Piece piece : pieces) {
        text.append(textOf(piece, value));
      }
      texts[value] = text.toString().getBytes(UTF_8);
      longest = Math.max(longest, texts[value].length);
      for (byte next : texts[value]) {
        seen[next & 0xFF] = true;
      }
    }
    long[][] snippets =
        new long[(longest + Snippets.MAX_BYTES - 1) / Snippets.MAX_BYTES][texts.length];
    for (int index = 0; index < snippets.length; index++) {
      for (int value = 0; value < texts.length; value++) {
        snippets[index][value] = Snippets.of(texts[value], index * Snippets.MAX_BYTES);
      }
    }
    lookups.add(new Lookup(part, snippets));
    return longest;
  }

  private String textOf(TimePattern.Piece piece, int value) {
    return piece instanceof TimePattern.Field field
        ? field.text().apply(value)
        : piece instanceof TimePattern.Offset offset
            ? offset.text().apply((int) (zone.offsetIn(value) / 1_000_000))
            : ((TimePattern.Constant) piece).text();
  }

  private static @Nullable TimePart partOf(TimePattern.Piece piece) {
    return piece instanceof TimePattern.Field field ? field.part() : null;
  }
}
