package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.Words;
import java.util.Arrays;
import java.util.function.Function;

/**
 * The text of a null and of each value of a dictionary, rendered once. Immutable, so threads can
 * share it.
 */
public final class DictionaryTexts {
  /** The text of a null, and then that of each key. */
  private final TextVector texts;

  private final int maxBytes;

  /** Short texts again, as so many snippets each; or none. */
  private final long[] snippets;

  private final int snippetsPerText;

  /** {@code writerOf} makes the writer of the dictionary's values, nulls included. */
  public DictionaryTexts(DictionaryVector vector, Function<Vector, CellWriter> writerOf) {
    texts = render(vector, writerOf);
    maxBytes = Arrays.stream(texts.lengths()).max().orElseThrow();
    snippetsPerText =
        maxBytes > TextWriter.SHORT_BYTES ? 0 : Math.max(0, maxBytes - 1) / Snippets.MAX_BYTES + 1;
    snippets = new long[texts.capacity() * snippetsPerText];
    for (int entry = 0, next = 0; entry < texts.capacity(); entry++) {
      for (int from = 0; next < (entry + 1) * snippetsPerText; from += Snippets.MAX_BYTES) {
        int length = Math.max(0, Math.min(Snippets.MAX_BYTES, texts.lengths()[entry] - from));
        snippets[next++] = Snippets.of(Words.get(texts.bytes(), texts.start(entry) + from), length);
      }
    }
  }

  /** A writer that only copies, for keys of the same dictionary. */
  public CellWriter writer(DictionaryVector keys) {
    return snippetsPerText > 0 ? new AsSnippets(keys) : new Whole(keys);
  }

  private static TextVector render(DictionaryVector vector, Function<Vector, CellWriter> writerOf) {
    ScalarVector values = vector.dictionary().vector();
    byte[] present = Vector.allPresent(values.capacity());
    WrittenTexts written =
        new WrittenTexts(writerOf.apply(vector.isNullable() ? values.withNulls(present) : values));
    TextVector batch = written.vector();
    TextVector texts =
        new TextVector(
            batch.type(),
            batch.maxLength(),
            batch.profile(),
            Math.toIntExact(vector.keyCount() + 1));
    long[] keys = new long[values.capacity()];
    for (int first = 0; first < texts.capacity(); first += keys.length) {
      int count = Math.min(keys.length, texts.capacity() - first);
      for (int i = 0; i < count; i++) {
        keys[i] = Math.max(0, first + i - 1);
      }
      present[0] = (byte) (first == 0 ? 0 : -1);
      vector.dictionary().fill(keys, count);
      written.fill(count);
      for (int i = 0; i < count; i++) {
        texts.set(first + i, batch.bytes(), batch.start(i), batch.lengths()[i]);
      }
    }
    return texts;
  }

  private static int entry(long key, byte present) {
    return ((int) key + 1) & present;
  }

  private final class Whole extends CellWriter {
    private final long[] keys;

    Whole(DictionaryVector vector) {
      super(vector);
      keys = vector.keys();
    }

    @Override
    public int maxBytes() {
      return maxBytes;
    }

    @Override
    public TextProfile profile() {
      return texts.profile();
    }

    @Override
    public int write(int index, byte[] out, int at) {
      int entry = entry(keys[index], cells().present()[index]);
      return Words.copy(
          texts.bytes(), texts.start(entry), out, at, texts.lengths()[entry], maxBytes);
    }
  }

  /** Short texts are fetched in loops of loads alone, so that their cache misses overlap. */
  private final class AsSnippets extends SnippetWriter {
    private final long[] keys;
    private final int[] starts;

    AsSnippets(DictionaryVector vector) {
      super(vector, snippetsPerText);
      keys = vector.keys();
      starts = new int[keys.length];
    }

    @Override
    public int maxBytes() {
      return maxBytes;
    }

    @Override
    public TextProfile profile() {
      return texts.profile();
    }

    @Override
    public void prepare(int count) {
      byte[] present = cells().present();
      for (int i = 0; i < count; i++) {
        starts[i] = entry(keys[i], present[i]) * snippetsPerText;
      }
      for (int offset = 0; offset < snippetsPerText; offset++) {
        fetch(starts, offset, snippets[offset], count);
      }
    }
  }

  private void fetch(int[] starts, int offset, long[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = snippets[starts[i] + offset];
    }
  }
}
