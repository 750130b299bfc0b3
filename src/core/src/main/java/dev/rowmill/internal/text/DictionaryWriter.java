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
 * Has another writer render each value of a dictionary once, and a null, and then only copies them.
 */
public final class DictionaryWriter extends CellWriter {
  private final DictionaryVector vector;
  private final TextProfile profile;

  /** The text of a null, and then that of each key. */
  private final TextVector texts;

  private final int maxBytes;

  private DictionaryWriter(DictionaryVector vector, Function<Vector, CellWriter> writerOf) {
    super(vector);
    this.vector = vector;
    ScalarVector values = vector.dictionary().vector();
    byte[] present = Vector.allPresent(values.capacity());
    WrittenTexts written =
        new WrittenTexts(writerOf.apply(vector.isNullable() ? values.withNulls(present) : values));
    TextVector batch = written.vector();
    profile = batch.profile();
    texts =
        new TextVector(
            batch.type(), batch.maxLength(), profile, Math.toIntExact(vector.keyCount() + 1));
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
    maxBytes = Arrays.stream(texts.lengths()).max().orElseThrow();
  }

  /** {@code writerOf} makes the writer of the dictionary's values, nulls included. */
  public static CellWriter of(DictionaryVector vector, Function<Vector, CellWriter> writerOf) {
    DictionaryWriter writer = new DictionaryWriter(vector, writerOf);
    return writer.maxBytes <= TextWriter.SHORT_BYTES ? new AsSnippets(writer) : writer;
  }

  @Override
  public int maxBytes() {
    return maxBytes;
  }

  @Override
  public TextProfile profile() {
    return profile;
  }

  @Override
  public int write(int index, byte[] out, int at) {
    int entry = entry(vector.keys()[index], vector.present()[index]);
    return Words.copy(texts.bytes(), texts.start(entry), out, at, texts.lengths()[entry], maxBytes);
  }

  private static int entry(long key, byte present) {
    return ((int) key + 1) & present;
  }

  /** Short texts are fetched in loops of loads alone, so that their cache misses overlap. */
  private static final class AsSnippets extends SnippetWriter {
    private final long[] keys;
    private final TextProfile profile;
    private final int maxBytes;
    private final long[] table;
    private final int[] starts;

    AsSnippets(DictionaryWriter whole) {
      super(whole.vector, Math.max(0, whole.maxBytes - 1) / Snippets.MAX_BYTES + 1);
      keys = whole.vector.keys();
      profile = whole.profile;
      maxBytes = whole.maxBytes;
      starts = new int[keys.length];
      TextVector texts = whole.texts;
      table = new long[texts.capacity() * snippets.length];
      for (int entry = 0, next = 0; entry < texts.capacity(); entry++) {
        for (int from = 0; next < (entry + 1) * snippets.length; from += Snippets.MAX_BYTES) {
          int length = Math.max(0, Math.min(Snippets.MAX_BYTES, texts.lengths()[entry] - from));
          table[next++] = Snippets.of(Words.get(texts.bytes(), texts.start(entry) + from), length);
        }
      }
    }

    @Override
    public int maxBytes() {
      return maxBytes;
    }

    @Override
    public TextProfile profile() {
      return profile;
    }

    @Override
    public void prepare(int count) {
      byte[] present = cells().present();
      for (int i = 0; i < count; i++) {
        starts[i] = entry(keys[i], present[i]) * snippets.length;
      }
      for (int offset = 0; offset < snippets.length; offset++) {
        fetch(table, starts, offset, snippets[offset], count);
      }
    }

    private static void fetch(long[] table, int[] starts, int offset, long[] snippets, int count) {
      for (int i = 0; i < count; i++) {
        snippets[i] = table[starts[i] + offset];
      }
    }
  }
}
