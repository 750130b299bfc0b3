package dev.rowmill.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.Words;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Short texts end to end, to be copied by their keys straight into longer ones. Immutable. */
public final class PackedTexts {
  private final byte[] bytes;
  private final int[] starts;
  private final int maxLength;

  private PackedTexts(byte[] bytes, int[] starts) {
    this.bytes = bytes;
    this.starts = starts;
    maxLength =
        IntStream.range(1, starts.length).map(end -> starts[end] - starts[end - 1]).max().orElse(0);
  }

  public static PackedTexts of(List<String> texts) {
    return of(texts.size(), key -> texts.get(key).getBytes(UTF_8));
  }

  public static PackedTexts of(int count, IntFunction<byte[]> textOf) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    int[] starts = new int[count + 1];
    for (int key = 0; key < count; key++) {
      all.writeBytes(textOf.apply(key));
      starts[key + 1] = all.size();
    }
    all.writeBytes(new byte[Words.SLACK]);
    return new PackedTexts(all.toByteArray(), starts);
  }

  public int count() {
    return starts.length - 1;
  }

  /** Where a key's text lies, for {@link #copy}. */
  public long placeOf(int key) {
    return (long) (starts[key + 1] - starts[key]) << Integer.SIZE | starts[key];
  }

  /** Returns where the text ends. */
  public int copy(long place, byte[] out, int at) {
    return Words.copy(bytes, (int) place, out, at, (int) (place >>> Integer.SIZE), maxLength);
  }

  /** Writes the text of each key. Its profile does not tell of empty ones. */
  public CellWriter writer(NumberVector keys) {
    long[] chosen = keys.unscaled();
    return new CellWriter(keys) {
      @Override
      public int maxBytes() {
        return maxLength;
      }

      @Override
      public TextProfile profile() {
        return TextProfile.of(Alphabet.of(new String(bytes, 0, starts[count()], UTF_8)));
      }

      @Override
      public int write(int index, byte[] out, int at) {
        return copy(placeOf((int) chosen[index]), out, at);
      }

      @Override
      public void append(int count, byte[] out, int[] ends) {
        for (int i = 0; i < count; i++) {
          ends[i] = copy(placeOf((int) chosen[i]), out, ends[i]);
        }
      }
    };
  }
}
