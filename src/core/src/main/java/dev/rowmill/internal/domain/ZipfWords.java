package dev.rowmill.internal.domain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.distribution.AliasTable;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.text.PackedTexts;
import dev.rowmill.spec.Bounds;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Texts of words, of which the one at place k has a chance proportional to 1 / k. Immutable. */
public final class ZipfWords {
  /** Each with a blank after it. */
  private final PackedTexts words;

  private final AliasTable chances;
  private final long[] places;

  /** The vocabulary has that many words, of this shape. */
  public ZipfWords(Lookup vocabulary, int count, TextVector shape) {
    TextVector word = shape.withCapacity(1);
    words =
        PackedTexts.of(
            count,
            key -> {
              vocabulary.fill(new long[] {key}, 1, word);
              return (String.valueOf(word.get(0)).strip() + " ").getBytes(UTF_8);
            });
    chances =
        new AliasTable(IntStream.rangeClosed(1, count).mapToDouble(place -> 1.0 / place).toArray());
    places =
        chances.outcomes( // The table has spare slots, which are never picked.
            key -> words.placeOf(Math.min(key, count - 1)));
  }

  /** A loop that sets the first texts, each from its row number and the bits alone. */
  public IntConsumer loop(Bounds sizes, RandomBits bits, long[] rows, TextVector texts) {
    long[] picks = new long[texts.capacity() * sizes.max()];
    int[] offsets = new int[texts.capacity() + 1];
    return count -> {
      bits.deal(sizes, rows, texts.present(), count, picks, offsets);
      bits.fill(picks, picks, offsets[count]);
      pick(picks, offsets[count]);
      for (int i = 0; i < count; i++) {
        int start = texts.start(i);
        texts.lengths()[i] =
            Math.max(0, write(picks, offsets[i], offsets[i + 1], texts.bytes(), start) - start - 1);
      }
    };
  }

  private void pick(long[] draws, int count) {
    for (int i = 0; i < count; i++) {
      draws[i] = chances.pick(draws[i], places);
    }
  }

  private int write(long[] picks, int from, int to, byte[] out, int at) {
    for (int word = from; word < to; word++) {
      at = words.copy(picks[word], out, at);
    }
    return at;
  }
}
