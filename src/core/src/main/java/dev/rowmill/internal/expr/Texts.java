package dev.rowmill.internal.expr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Wording;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.ConstantWriter;
import dev.rowmill.internal.text.JoinedWriter;
import dev.rowmill.internal.text.WrittenTexts;
import dev.rowmill.spec.Alphabet;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The operations on strings. Lengths and positions count Unicode characters. */
public final class Texts {
  private Texts() {}

  /**
   * The plain texts of the values between the literals, of which there is one more. Null if a value
   * is.
   */
  public static ScalarVector join(
      Kernels kernels, List<String> literals, List<ScalarVector> values) {
    ScalarVector everyRow = kernels.any(ScalarType.BOOLEAN);
    List<CellWriter> pieces = new ArrayList<>();
    for (int i = 0; i < literals.size(); i++) {
      if (!literals.get(i).isEmpty() || values.isEmpty()) {
        pieces.add(new ConstantWriter(everyRow, literals.get(i)));
      }
      if (i < values.size()) {
        pieces.add(CellWriter.plain(values.get(i)));
      }
    }
    kernels.host().reserve(pieces.stream().mapToLong(CellWriter::maxBytes).sum() + Words.SLACK);
    WrittenTexts texts = new WrittenTexts(new JoinedWriter(everyRow, pieces));
    kernels.host().addStep(texts::fill);
    return kernels.nullWhereAny(texts.vector(), values.toArray(new ScalarVector[0]));
  }

  /** E-mail addresses with a dot and a number before their @. */
  public static ScalarVector numberAddress(
      Kernels kernels, TextVector addresses, NumberVector numbers) {
    TextVector inserts = (TextVector) join(kernels, List.of(".", ""), List.of(numbers));
    TextVector result =
        kernels.texts(
            ScalarType.STRING,
            (long) addresses.maxLength() + inserts.maxLength(),
            addresses.wording().or(inserts.wording()).neverEmpty());
    return kernels.cells(
        result,
        i -> {
          int start = addresses.start(i);
          int name = 0;
          while (name < addresses.lengths()[i] && addresses.bytes()[start + name] != '@') {
            name++;
          }
          result.set(i, addresses.bytes(), start, name);
          append(result, i, inserts, inserts.maxLength());
          System.arraycopy(
              addresses.bytes(),
              start + name,
              result.bytes(),
              result.start(i) + result.lengths()[i],
              addresses.lengths()[i] - name);
          result.lengths()[i] += addresses.lengths()[i] - name;
        });
  }

  static ScalarVector length(Kernels kernels, TextVector text) {
    return kernels.longs(
        new NumberVector(ScalarType.LONG, 0, 0, text.maxLength(), text.capacity()),
        i -> characters(text, i),
        text);
  }

  /** One character for another, as databases do it, and whatever the locale. */
  static ScalarVector changeCase(Kernels kernels, TextVector text, boolean toUpper) {
    IntUnaryOperator change = toUpper ? Character::toUpperCase : Character::toLowerCase;
    Wording wording = text.wording();
    Alphabet alphabet = wording.alphabet();
    // A letter can take half as many bytes again in its other case, and a few become ASCII.
    TextVector result =
        kernels.texts(
            ScalarType.STRING,
            alphabet.beyondAscii() ? text.maxLength() * 3L / 2 : text.maxLength(),
            wording.or(Wording.of(Alphabet.LETTERS)));
    return kernels.cells(
        result,
        i -> {
          if (!alphabet.beyondAscii() || characters(text, i) == text.lengths()[i]) {
            result.lengths()[i] = text.lengths()[i];
            for (int at = 0; at < text.lengths()[i]; at += Long.BYTES) {
              Words.put(
                  result.bytes(),
                  result.start(i) + at,
                  flipCase(Words.get(text.bytes(), text.start(i) + at), toUpper ? 'a' : 'A'));
            }
          } else {
            int[] changed =
                ((String) requireNonNull(text.get(i))).codePoints().map(change).toArray();
            result.set(i, new String(changed, 0, changed.length).getBytes(UTF_8));
          }
        },
        text);
  }

  /**
   * From a position that counts from 1, or back from the end if it is negative. A negative count
   * goes to the left.
   */
  static ScalarVector substring(
      Kernels kernels, TextVector text, NumberVector from, @Nullable NumberVector count) {
    TextVector result =
        kernels.texts(
            ScalarType.STRING,
            text.maxLength(),
            mayBeEmpty(
                text.wording(),
                from.min() != 1 || from.max() != 1 || (count != null && count.min() < 1)));
    return kernels.cells(
        result,
        i -> {
          long length = characters(text, i);
          long position = clamp(from.unscaled()[i]);
          long start = position < 0 ? length + position : position - 1;
          long end = count == null ? length : start + clamp(count.unscaled()[i]);
          int first = offsetOf(text, i, count == null ? start : Math.min(start, end));
          result.set(i, text.bytes(), first, offsetOf(text, i, Math.max(start, end)) - first);
        },
        count == null ? new ScalarVector[] {text, from} : new ScalarVector[] {text, from, count});
  }

  /** Fills a text up to a length, or cuts its end off. */
  static ScalarVector pad(
      Kernels kernels, TextVector text, NumberVector length, TextVector filler, boolean onTheLeft) {
    if (length.max() > Bounds.LIMIT) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT, "a padded length must be known to be at most %,d", Bounds.LIMIT));
    }
    Wording wording = text.wording().or(filler.wording());
    TextVector result =
        kernels.texts(
            ScalarType.STRING,
            Math.max(0, length.max()) * (wording.alphabet().beyondAscii() ? 4 : 1),
            mayBeEmpty(wording.neverEmpty(), length.min() < 1));
    return kernels.cells(
        result,
        i -> {
          long wanted = Math.max(0, length.unscaled()[i]);
          long missing = wanted - characters(text, i);
          if (missing > 0 && filler.lengths()[i] == 0) {
            throw new BadRequestException("there is nothing to pad with");
          }
          result.lengths()[i] = 0;
          append(result, i, text, onTheLeft ? 0 : wanted);
          for (; missing > 0; missing -= characters(filler, i)) {
            append(result, i, filler, missing);
          }
          append(result, i, text, onTheLeft ? wanted : 0);
        },
        text,
        length,
        filler);
  }

  /**
   * Of those among eight ASCII characters that are in the alphabet which starts with this letter.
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

  private static int characters(TextVector text, int index) {
    int count = text.lengths()[index];
    if (text.wording().alphabet().beyondAscii()) {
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
    if (!text.wording().alphabet().beyondAscii()) {
      return (int) Math.min(end, at + Math.max(0, character));
    }
    for (long left = character; left > 0 && at < end; left--) {
      do {
        at++;
      } while (at < end && continues(text.bytes()[at]));
    }
    return at;
  }

  private static boolean continues(byte next) {
    return (next & 0xC0) == 0x80;
  }

  private static long clamp(long value) {
    return Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value));
  }

  private static Wording mayBeEmpty(Wording wording, boolean may) {
    return wording.or(Wording.of(Alphabet.NONE.withEmpty(may)));
  }
}
