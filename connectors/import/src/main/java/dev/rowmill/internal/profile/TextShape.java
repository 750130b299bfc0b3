package dev.rowmill.internal.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.draft.DraftColumn;
import dev.rowmill.spec.Domain;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.xerial.snappy.Snappy;

/**
 * Describes strings by their lengths and their pattern, and by how well they compress. Only what at
 * least twenty of them share is kept.
 */
final class TextShape {
  private static final int SAMPLES = 3000;
  private static final double MOST = 0.9;
  private static final double USUAL = 0.75;
  private static final int LONGEST_CODE = 64;
  private static final int FEWEST_LETTERS = 3;

  /** The mean bytes of a word of Rowmill's, with its blank. */
  private static final double WORD_BYTES = 5.3;

  private static final int PROSE_WORDS = 4;
  private static final String FILLER = " lorem ipsum dolor sit amet";
  private static final List<String> CLASSES =
      List.of("0-9", "A-Z", "a-z", "0-9a-f", "0-9A-F", "0-9A-Z", "A-Za-z", "0-9A-Za-z");

  /** Different values, in no order. */
  private final List<String> texts;

  private final Endings endings;
  private final IntSummaryStatistics lengths;

  TextShape(DuckDb db, String values, Endings endings) {
    texts =
        db.column(
            "SELECT v FROM (SELECT DISTINCT v FROM "
                + values
                + ") ORDER BY hash(v) LIMIT "
                + SAMPLES);
    lengths = texts.stream().mapToInt(text -> text.getBytes(UTF_8).length).summaryStatistics();
    this.endings = endings;
  }

  /**
   * {@code room} is the number of different strings that it must be able to give. {@code mayRepeat}
   * is false where they need a count, or must differ.
   */
  DraftColumn keys(double room, boolean mayRepeat) {
    String mark = endings.mark();
    if (shareOf(text -> text.matches("[^@\\s]+@[^@\\s]+\\.\\w+")) >= MOST) {
      return letters(
              Math.min(lengths.getAverage() - endings.domain().length(), randomLetters()),
              room,
              endings.domain(),
              true)
          .guessed("e-mail addresses");
    }
    Optional<DraftColumn> code = code(room, mark);
    if (code.isPresent()) {
      return code.get();
    }
    double words =
        texts.stream()
            .mapToLong(text -> 1 + text.chars().filter(c -> c == ' ').count())
            .average()
            .orElse(1);
    if (words >= PROSE_WORDS && mayRepeat && lengths.getAverage() > PROSE_WORDS * WORD_BYTES) {
      long mean = Math.round(lengths.getAverage() / WORD_BYTES);
      long spread =
          Math.min(
              mean - FEWEST_LETTERS,
              Math.round(
                  Math.min(
                          lengths.getAverage() - lengths.getMin(),
                          lengths.getMax() - lengths.getAverage())
                      / WORD_BYTES));
      return DraftColumn.of(
              "words", DraftColumn.bounds(mean - spread, mean + spread), "suffix", mark)
          .guessed("prose");
    }
    return letters(
        Math.min(lengths.getAverage() - mark.length(), randomLetters()), room, mark, false);
  }

  /** Letters, and a filler that brings them to the data's mean length. */
  private DraftColumn letters(double wanted, double room, String ending, boolean isAddress) {
    long fewest =
        Math.max(1, (long) Math.ceil(Math.log(room) / Math.log(Domain.Strings.LETTER_COUNT)));
    long mean = Math.max(fewest, Math.round(wanted));
    int missing = (int) Math.max(0, Math.round(lengths.getAverage() - mean - ending.length()));
    long spread =
        (long)
            Math.max(
                0,
                Math.min(
                    (double) mean - fewest,
                    Math.min(
                        lengths.getAverage() - lengths.getMin(),
                        lengths.getMax() - lengths.getAverage())));
    String filler = FILLER.repeat(missing / FILLER.length() + 1).substring(0, missing);
    return DraftColumn.of(
        "type",
        "string",
        "length",
        DraftColumn.bounds(mean - spread, mean + spread),
        "suffix",
        (isAddress ? filler.replace(' ', '-') : filler) + ending);
  }

  /**
   * As many random letters as take the room that a string does in a compressed file, where a length
   * stands before it and a filler costs a few bytes.
   */
  private double randomLetters() {
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    for (String text : texts) {
      byte[] bytes = text.getBytes(UTF_8);
      plain.writeBytes(
          ByteBuffer.allocate(Integer.BYTES)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putInt(bytes.length)
              .array());
      plain.writeBytes(bytes);
    }
    try {
      double each = (double) Snappy.compress(plain.toByteArray()).length / texts.size();
      return each > MOST * (lengths.getAverage() + Integer.BYTES)
          ? Double.MAX_VALUE
          : Math.max(FEWEST_LETTERS, each - Integer.BYTES);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Strings that nearly all have one length, and one kind of character at each place. */
  private Optional<DraftColumn> code(double room, String mark) {
    int length =
        texts.stream().map(String::length).sorted().skip(texts.size() / 2).findFirst().orElse(0);
    List<String> usual = texts.stream().filter(text -> text.length() == length).toList();
    if (usual.size() < Math.max(Profile.FEWEST_ROWS, USUAL * texts.size())
        || length > LONGEST_CODE) {
      return Optional.empty();
    }
    List<String> places = new ArrayList<>();
    for (int place = 0; place < length; place++) {
      int at = place;
      String seen =
          usual.stream()
              .mapToInt(text -> text.charAt(at))
              .distinct()
              .sorted()
              .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
              .toString();
      Optional<String> kind =
          seen.matches("\\p{Print}")
              ? Optional.of(seen.matches("[\\w :/-]") ? seen : "\\" + seen)
              : seen.matches("\\d+")
                  ? Optional.of("[" + seen.charAt(0) + "-" + seen.charAt(seen.length() - 1) + "]")
                  : CLASSES.stream()
                      .map(range -> "[" + range + "]")
                      .filter(range -> seen.matches(range + "+"))
                      .findFirst();
      if (kind.isEmpty()) {
        return Optional.empty();
      }
      places.add(kind.get());
    }
    String last =
        places.stream()
            .filter(place -> place.startsWith("["))
            .reduce((earlier, later) -> later)
            .orElse("[0-9]");
    while (Domain.Matching.of(joined(places)).cardinality()
        < Math.min(room, (double) Domain.WIDE / 1000)) {
      places.add(last.matches("\\[\\d-\\d]") ? "[0-9]" : last);
    }
    return Optional.of(DraftColumn.of("regex", joined(places), "suffix", mark));
  }

  private static String joined(List<String> places) {
    StringBuilder regex = new StringBuilder();
    for (int from = 0, to = 0; from < places.size(); from = to) {
      String place = places.get(from);
      for (to = from + 1;
          to < places.size() && place.startsWith("[") && places.get(to).equals(place); ) {
        to++;
      }
      regex.append(place).append(to - from > 1 ? "{" + (to - from) + "}" : "");
    }
    return regex.toString();
  }

  private double shareOf(Predicate<String> test) {
    return (double) texts.stream().filter(test).count() / Math.max(1, texts.size());
  }
}
