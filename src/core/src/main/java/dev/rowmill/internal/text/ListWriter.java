package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.Words;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes the elements of lists or maps one after another, each behind a prefix for its position.
 */
public final class ListWriter extends CellWriter {
  /** More elements than this would take too much memory as texts. */
  private static final int MOST_WRITTEN = 1 << 16;

  private final int[] offsets;
  private final CellWriter elements;

  /** Short elements are written a column at a time, and then only copied; null for others. */
  private final @Nullable WrittenTexts written;

  private final long[] prefixes;
  private final String prefixText;
  private final boolean mayBeEmpty;

  public ListWriter(ListVector vector, CellWriter elements, IntFunction<String> prefixAt) {
    super(vector);
    written =
        elements instanceof TextWriter
                || elements.maxBytes() > Words.SLACK
                || elements.cells().capacity() > MOST_WRITTEN
            ? null
            : new WrittenTexts(elements);
    this.elements = written == null ? elements : new TextWriter(written.vector());
    offsets = vector.offsets();
    prefixes = new long[vector.size().max()];
    StringBuilder all = new StringBuilder();
    for (int position = 0; position < prefixes.length; position++) {
      prefixes[position] = Snippets.of(prefixAt.apply(position));
      all.append(prefixAt.apply(position));
    }
    prefixText = all.toString();
    mayBeEmpty = vector.size().min() == 0;
  }

  @Override
  public int maxBytes() {
    int bytes = prefixes.length * elements.maxBytes();
    for (long prefix : prefixes) {
      bytes += Snippets.length(prefix);
    }
    return bytes;
  }

  @Override
  public void prepare(int count) {
    if (written != null) {
      written.fill(offsets[count]);
    }
    elements.prepare(offsets[count]);
  }

  @Override
  public int write(int index, byte[] out, int at) {
    return elements.writeElements(
        offsets[index], offsets[index + 1] - offsets[index], prefixes, out, at);
  }

  @Override
  public TextProfile profile() {
    TextProfile profile = elements.profile().and(prefixText);
    return mayBeEmpty ? profile.or(TextProfile.of(Alphabet.NONE.withEmpty(true))) : profile;
  }
}
