package dev.rowmill.text;

import dev.rowmill.batch.DictionaryVector;
import dev.rowmill.batch.Wording;
import dev.rowmill.batch.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Has another writer render each value of a dictionary once, and then only copies them. */
public final class DictionaryWriter extends CellWriter {
  private final long[] keys;
  private final Wording wording;
  private final int maxBytes;
  private final int stride;

  /**
   * For each key, the length of its text in four bytes and then the text; unless all are snippets.
   */
  private final byte[] texts;

  private final long @Nullable [] snippets;

  /** {@code values} writes the vector's dictionary. */
  public DictionaryWriter(DictionaryVector vector, CellWriter values) {
    super(vector);
    keys = vector.keys();
    wording = values.wording();
    int size = Math.toIntExact(vector.keyCount());
    int room = Integer.BYTES + values.maxBytes();
    byte[] roomy = new byte[size * room + Words.SLACK];
    long[] next = new long[values.cells().capacity()];
    int longest = 0;
    for (int first = 0; first < size; first += next.length) {
      int count = Math.min(next.length, size - first);
      int firstKey = first;
      Arrays.setAll(next, i -> firstKey + i);
      vector.dictionary().fill(next, count);
      values.prepare(count);
      for (int i = 0, at = first * room; i < count; i++, at += room) {
        int length = values.write(i, roomy, at + Integer.BYTES) - at - Integer.BYTES;
        Words.putInt(roomy, at, length);
        longest = Math.max(longest, length);
      }
    }
    maxBytes = longest;
    stride = Integer.BYTES + maxBytes;
    snippets = maxBytes <= Snippets.MAX_BYTES ? new long[size] : null;
    texts = new byte[snippets == null ? size * stride + Words.SLACK : 0];
    for (int key = 0; key < size; key++) {
      if (snippets != null) {
        snippets[key] =
            Snippets.of(roomy, key * room + Integer.BYTES, Words.getInt(roomy, key * room));
      } else {
        System.arraycopy(roomy, key * room, texts, key * stride, stride);
      }
    }
  }

  @Override
  public int maxBytes() {
    return maxBytes;
  }

  @Override
  public Wording wording() {
    return wording;
  }

  @Override
  public int write(int index, byte[] out, int at) {
    if (snippets != null) {
      return Snippets.write(snippets[(int) keys[index]], out, at);
    }
    int from = (int) keys[index] * stride;
    return Words.copy(texts, from + Integer.BYTES, out, at, Words.getInt(texts, from), maxBytes);
  }

  @Override
  public void appendFields(int rows, long terminator, byte[] out, int[] lineEnds) {
    byte[] present = cells().present();
    if (snippets != null) {
      Snippets.appendFields(snippets, keys, present, rows, terminator, out, lineEnds);
      return;
    }
    for (int i = 0; i < rows; i++) {
      int from = (int) keys[i] * stride;
      int end =
          Words.copy(
              texts,
              from + Integer.BYTES,
              out,
              lineEnds[i],
              Words.getInt(texts, from) & present[i],
              maxBytes);
      lineEnds[i] = Snippets.write(terminator, out, end);
    }
  }
}
