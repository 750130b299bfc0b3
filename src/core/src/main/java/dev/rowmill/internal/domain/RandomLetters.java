package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/**
 * Makes random ASCII letters, or bytes, eight at a time inside a long, in a loop that the JIT
 * vectorises.
 */
final class RandomLetters {
  private final boolean anyBytes;
  private final int wordsPerCell;
  private final long[] words;
  private final LongBuffer target;

  RandomLetters(TextVector vector) {
    anyBytes = vector.type().kind() == Kind.BYTES;
    wordsPerCell = vector.start(1) / Long.BYTES;
    words = new long[wordsPerCell * vector.capacity() + 2];
    target = ByteBuffer.wrap(vector.bytes()).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
  }

  /** Fills the vector's first cells to their greatest length, each from its own random seed. */
  void fill(long[] seeds, int count) {
    // Two words at a time. In a cell of one, the second is written over by the next cell.

    for (int word = wordsPerCell - 2; word >= -1; word -= 2) {
      spread(seeds, count, Math.max(0, word));
    }
    if (anyBytes) {
      for (int i = 0, end = count * wordsPerCell; i < end; i++) {
        words[i] = RandomBits.redraw(words[i]);
      }
    } else {
      toLetters(words, count * wordsPerCell);
    }
    target.put(0, words, 0, count * wordsPerCell);
  }

  /** A seed is well mixed already, so a random odd multiple hides the link between its words. */
  private void spread(long[] seeds, int count, int word) {
    long first = RandomBits.redraw(word) | 1;
    long second = RandomBits.redraw(word + 1) | 1;
    for (int i = 0, at = word; i < count; i++, at += wordsPerCell) {
      long seed = seeds[i];
      words[at] = seed * first;
      words[at + 1] = seed * second;
    }
  }

  /** In each byte, seven bits times 13/64 choose the letter, and the eighth bit its case. */
  private static void toLetters(long[] words, int count) {
    for (int i = 0; i < count; i++) {
      long bits = words[i] ^ (words[i] >>> 32);
      long eighths =
          (bits & 0x7F7F7F7F7F7F7F7FL)
              + ((bits >>> 1) & 0x3F3F3F3F3F3F3F3FL)
              + ((bits >>> 3) & 0x0F0F0F0F0F0F0F0FL);
      long capitals = ((eighths >>> 3) & 0x1F1F1F1F1F1F1F1FL) + 0x4141414141414141L;
      words[i] = capitals | ((bits >>> 2) & 0x2020202020202020L);
    }
  }
}
