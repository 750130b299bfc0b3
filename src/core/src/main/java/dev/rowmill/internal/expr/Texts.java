package dev.rowmill.internal.expr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Frame;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.ConstantWriter;
import dev.rowmill.internal.text.JoinedWriter;
import dev.rowmill.internal.text.WrittenTexts;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The operations on strings. Lengths and positions count Unicode characters. */
public final class Texts {
  private Texts() {}

  /**
   * The plain texts of the values between the literals, of which there is one more. Null if a value
   * is.
   */
  public static Node join(Calls calls, List<String> literals, List<Node> values) {
    BiFunction<Vector, Function<Node, ScalarVector>, CellWriter> writer =
        (everyRow, vectorOf) -> {
          List<CellWriter> pieces = new ArrayList<>();
          for (int i = 0; i < literals.size(); i++) {
            if (!literals.get(i).isEmpty() || values.isEmpty()) {
              pieces.add(new ConstantWriter(everyRow, literals.get(i)));
            }
            if (i < values.size()) {
              pieces.add(CellWriter.plain(vectorOf.apply(values.get(i))));
            }
          }
          Footprint.checkRowBytes(pieces.stream().mapToLong(CellWriter::maxBytes).sum());
          return new JoinedWriter(everyRow, pieces);
        };
    // Two values could split one text in two ways.
    Traits traits = values.size() == 1 ? values.get(0).traits().and(Traits.DISTINCT) : Traits.NONE;
    return calls.loop(
        literals.stream()
            .map(literal -> literal.length() + ":" + literal)
            .collect(Collectors.joining()),
        WrittenTexts.shapeOf(writer.apply(RowNumber.NODE.shape(), Node::scalars)),
        traits,
        splitsOneWay(literals, values) ? Call.Purity.ONE_TO_ONE : Call.Purity.PURE,
        (frame, out) -> new WrittenTexts(writer.apply(out, frame::scalars), (TextVector) out)::fill,
        values);
  }

  /** Whether each value but the last ends at a literal that it cannot start. */
  private static boolean splitsOneWay(List<String> literals, List<Node> values) {
    return IntStream.range(1, values.size())
        .allMatch(i ->
            !literals.get(i).isEmpty()
                && !CellWriter.plain(values.get(i - 1).scalars())
                    .profile()
                    .alphabet()
                    .mayHoldAnyOf(literals.get(i).substring(0, 1)));
  }

  /**
   * Texts with a blank and a number behind them, or e-mail addresses with a dot and it before
   * their @.
   */
  public static Node numbered(Calls calls, Node texts, Node numbers, boolean areAddresses) {
    if (!areAddresses) {
      return join(calls, List.of("", " ", ""), List.of(texts, numbers));
    }
    Node inserts = join(calls, List.of(".", ""), List.of(numbers));
    TextVector shape =
        Calls.texts(
            ScalarType.STRING,
            texts.shape().maxBytes() + inserts.shape().maxBytes(),
            shapeOf(texts).profile().or(shapeOf(inserts).profile()).neverEmpty());
    return calls.loop(
        "numbered",
        shape,
        Traits.NONE,
        (frame, out) -> {
          TextVector text = frame.texts(texts);
          TextVector insert = frame.texts(inserts);
          TextVector result = (TextVector) out;
          return count -> {
            for (int i = 0; i < count; i++) {
              int start = text.start(i);
              int head = 0;
              while (head < text.lengths()[i] && text.bytes()[start + head] != '@') {
                head++;
              }
              result.set(i, text.bytes(), start, head);
              append(result, i, insert, insert.maxLength());
              int tail = text.lengths()[i] - head;
              System.arraycopy(
                  text.bytes(),
                  start + head,
                  result.bytes(),
                  result.start(i) + result.lengths()[i],
                  tail);
              result.lengths()[i] += tail;
            }
          };
        },
        texts,
        inserts);
  }

  /** The first characters of each text, of which there is at least one. */
  public static Node cut(Calls calls, Node texts, int characters) {
    TextVector whole = shapeOf(texts);
    return calls.eachCell(
        "cut " + characters,
        Calls.texts(
            ScalarType.STRING,
            Math.min(whole.maxLength(), characters * (whole.isAscii() ? 1L : 4)),
            whole.profile()),
        (frame, out) -> {
          TextVector text = frame.texts(texts);
          return i ->
              ((TextVector) out)
                  .set(
                      i,
                      text.bytes(),
                      text.start(i),
                      offsetOf(text, i, characters) - text.start(i));
        },
        texts);
  }

  static TextVector shapeOf(Node texts) {
    return (TextVector) texts.shape();
  }

  static Node length(Calls calls, Node texts) {
    return calls.eachCell(
        "length",
        new NumberVector(ScalarType.LONG, 0, 0, texts.shape().maxBytes(), 0),
        (frame, out) -> {
          TextVector text = frame.texts(texts);
          return i -> ((NumberVector) out).unscaled()[i] = characters(text, i);
        },
        texts);
  }

  /** One character for another, as databases do it, and whatever the locale. */
  static Node changeCase(Calls calls, Node texts, boolean toUpper) {
    TextProfile profile = shapeOf(texts).profile();
    // A letter can take half as many bytes again in its other case, and a few become ASCII.
    TextVector shape =
        Calls.texts(
            ScalarType.STRING,
            texts.shape().maxBytes() * (profile.alphabet().beyondAscii() ? 3 : 2) / 2,
            profile.or(TextProfile.of(Alphabet.LETTERS)));
    BiFunction<Frame, ScalarVector, IntConsumer> kernel =
        (frame, out) -> {
          TextVector text = frame.texts(texts);
          return i -> changeCase(text, i, toUpper, (TextVector) out);
        };
    // A cell that does not count need not hold valid UTF-8.
    return shapeOf(texts).isAscii()
        ? calls.eachCell("case " + toUpper, shape, kernel, texts)
        : calls.cells("case " + toUpper, shape, kernel.andThen(cell -> cell::accept), texts);
  }

  private static void changeCase(TextVector text, int i, boolean toUpper, TextVector result) {
    if (characters(text, i) == text.lengths()[i]) {
      result.lengths()[i] = text.lengths()[i];
      for (int at = 0; at < text.lengths()[i]; at += Long.BYTES) {
        Words.put(
            result.bytes(),
            result.start(i) + at,
            flipCase(Words.get(text.bytes(), text.start(i) + at), toUpper ? 'a' : 'A'));
      }
    } else {
      IntUnaryOperator change = toUpper ? Character::toUpperCase : Character::toLowerCase;
      int[] changed = ((String) requireNonNull(text.get(i))).codePoints().map(change).toArray();
      result.set(i, new String(changed, 0, changed.length).getBytes(UTF_8));
    }
  }

  /**
   * Part of a text, from a position that counts from 1, or back from the end if it is negative. A
   * negative count goes to the left.
   */
  static Node substring(Calls calls, Node texts, Node from, @Nullable Node count) {
    NumberVector starts = (NumberVector) from.shape();
    boolean mayBeEmpty =
        starts.min() != 1
            || starts.max() != 1
            || (count != null && ((NumberVector) count.shape()).min() < 1);
    TextVector shape =
        Calls.texts(
            ScalarType.STRING,
            texts.shape().maxBytes(),
            mayBeEmpty(shapeOf(texts).profile(), mayBeEmpty));
    return calls.eachCell(
        "substring",
        shape,
        (frame, out) -> {
          TextVector text = frame.texts(texts);
          long[] positions = frame.longs(from);
          long[] counts = count == null ? null : frame.longs(count);
          return i -> {
            long length = characters(text, i);
            long position = clamp(positions[i]);
            long start = position < 0 ? length + position : position - 1;
            long end = counts == null ? length : start + clamp(counts[i]);
            int first = offsetOf(text, i, counts == null ? start : Math.min(start, end));
            ((TextVector) out)
                .set(i, text.bytes(), first, offsetOf(text, i, Math.max(start, end)) - first);
          };
        },
        count == null ? new Node[] {texts, from} : new Node[] {texts, from, count});
  }

  /**
   * That many characters from one end; or, for a negative count, all but that many at the other.
   */
  static Node end(Calls calls, Node texts, Node count, boolean isLeft) {
    return calls.eachCell(
        "end " + isLeft,
        partOf(texts),
        (frame, out) -> {
          TextVector text = frame.texts(texts);
          long[] counts = frame.longs(count);
          return i -> {
            long length = characters(text, i);
            long kept = counts[i] < 0 ? length + clamp(counts[i]) : clamp(counts[i]);
            int first = offsetOf(text, i, isLeft ? 0 : length - kept);
            ((TextVector) out)
                .set(i, text.bytes(), first, offsetOf(text, i, isLeft ? kept : length) - first);
          };
        },
        texts,
        count);
  }

  /** The shape of any part of these texts. */
  static TextVector partOf(Node texts) {
    return Calls.texts(
        ScalarType.STRING, texts.shape().maxBytes(), mayBeEmpty(shapeOf(texts).profile(), true));
  }

  /** Fills a text up to a length, or cuts its end off. */
  static Node pad(Calls calls, Node texts, Node length, Node fillers, boolean onTheLeft) {
    NumberVector bounds = (NumberVector) length.shape();
    if (bounds.max() > Bounds.LIMIT) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT, "a padded length must be known to be at most %,d", Bounds.LIMIT));
    }
    TextProfile profile = shapeOf(texts).profile().or(shapeOf(fillers).profile());
    TextVector shape =
        Calls.texts(
            ScalarType.STRING,
            Math.max(0, bounds.max()) * (profile.alphabet().beyondAscii() ? 4 : 1),
            mayBeEmpty(profile.neverEmpty(), bounds.min() < 1));
    return calls.cells(
        "pad " + onTheLeft,
        shape,
        (frame, out) -> {
          TextVector text = frame.texts(texts);
          TextVector filler = frame.texts(fillers);
          long[] lengths = frame.longs(length);
          TextVector result = (TextVector) out;
          return i -> {
            long wanted = Math.max(0, lengths[i]);
            long missing = wanted - characters(text, i);
            if (missing > 0 && filler.lengths()[i] == 0) {
              throw new BadRequestException("there is nothing to pad with");
            }
            result.lengths()[i] = 0;
            append(result, i, text, onTheLeft ? 0 : wanted);
            if (missing > 0 && filler.lengths()[i] == 1) {
              appendRepeated(result, i, filler.bytes()[filler.start(i)], (int) missing);
              missing = 0;
            }
            for (; missing > 0; missing -= characters(filler, i)) {
              append(result, i, filler, missing);
            }
            append(result, i, text, onTheLeft ? wanted : 0);
          };
        },
        texts,
        length,
        fillers);
  }

  /**
   * Flips the case of those among eight ASCII characters whose alphabet starts with this letter.
   */
  private static long flipCase(long word, char first) {
    long eachByte = 0x0101010101010101L;
    long isLetter = (word + (0x80 - first) * eachByte) & ~(word + (0x80 - first - 26) * eachByte);
    return word ^ ((isLetter >>> 2) & (0x20 * eachByte));
  }

  private static void append(TextVector target, int index, TextVector source, long mostCharacters) {
    int bytes = offsetOf(source, index, mostCharacters) - source.start(index);
    Words.copy(
        source.bytes(),
        source.start(index),
        target.bytes(),
        target.start(index) + target.lengths()[index],
        bytes,
        source.maxLength());
    target.lengths()[index] += bytes;
  }

  private static void appendRepeated(TextVector target, int index, byte ascii, int count) {
    int start = target.start(index) + target.lengths()[index];
    for (int at = 0; at < count; at += Long.BYTES) {
      Words.put(target.bytes(), start + at, ascii * 0x0101010101010101L);
    }
    target.lengths()[index] += count;
  }

  private static int characters(TextVector text, int index) {
    int count = text.lengths()[index];
    if (!text.isAscii()) {
      for (int at = 0; at < text.lengths()[index]; at++) {
        count -= continues(text.bytes()[text.start(index) + at]) ? 1 : 0;
      }
    }
    return count;
  }

  /**
   * Where the character of that number starts in the vector's bytes, or else the cell's nearer end.
   */
  private static int offsetOf(TextVector text, int index, long character) {
    int at = text.start(index);
    int end = at + text.lengths()[index];
    if (text.isAscii()) {
      return (int) Math.min(end, at + Math.max(0, character));
    }
    for (long left = character; left > 0 && at < end; left--) {
      at = nextCharacter(text.bytes(), at, end);
    }
    return at;
  }

  static int nextCharacter(byte[] bytes, int at, int end) {
    do {
      at++;
    } while (at < end && continues(bytes[at]));
    return at;
  }

  static boolean continues(byte next) {
    return (next & 0xC0) == 0x80;
  }

  private static long clamp(long value) {
    return Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value));
  }

  private static TextProfile mayBeEmpty(TextProfile profile, boolean may) {
    return profile.or(TextProfile.of(Alphabet.NONE.withEmpty(may)));
  }
}
