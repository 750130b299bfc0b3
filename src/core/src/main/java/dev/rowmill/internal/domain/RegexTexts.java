package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.regex.Language;
import dev.rowmill.internal.text.WrittenTexts;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The strings of a regular expression. Where the keys are fewer, they name a random choice of them.
 */
final class RegexTexts implements VectorSource, Language.Ranks {
  private final Language language;
  private final boolean hasEveryString;
  private final RandomBits bits;
  private final TextVector vector;
  private final long[] ranks;

  /** The orders so far, by their sizes. */
  private final Map<Long, Permutation> orders = new HashMap<>();

  private long lastSize;
  private @Nullable Permutation lastOrder;

  RegexTexts(Domain.Matching domain, RandomBits bits, int capacity) {
    this.bits = bits;
    language = Language.of(domain.regex());
    hasEveryString = language.isCounted() && domain.cardinality() == language.room();
    vector =
        new TextVector(
            ScalarType.STRING,
            language.maxBytes(),
            Long.BYTES,
            TextProfile.of(language.alphabet()),
            capacity);
    ranks = new long[capacity];
  }

  @Override
  public TextVector vector() {
    return vector;
  }

  @Override
  public void fill(long[] keys, int count) {
    WrittenTexts.fill(
        vector,
        count,
        ends -> language.append(keys, bits, this, ranks, count, vector.bytes(), ends));
  }

  @Override
  public long of(long key, long strings) {
    return order(strings).apply(key);
  }

  @Override
  public void fill(long[] keys, long strings, long[] ranked, int count) {
    if (hasEveryString) {
      System.arraycopy(keys, 0, ranked, 0, count);
    } else {
      order(strings).apply(keys, ranked, count);
    }
  }

  private Permutation order(long size) {
    if (lastOrder == null || size != lastSize) {
      lastSize = size;
      lastOrder = orders.computeIfAbsent(size, unused -> new Permutation(size, bits.fork("order")));
    }
    return lastOrder;
  }
}
