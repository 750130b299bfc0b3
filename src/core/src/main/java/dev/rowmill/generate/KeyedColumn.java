package dev.rowmill.generate;

import dev.rowmill.batch.Vector;
import dev.rowmill.batch.VectorSource;
import dev.rowmill.distribution.KeySampler;
import dev.rowmill.random.RandomBits;

/** A distribution's keys, turned into values by a domain. */
final class KeyedColumn implements VectorSource {
  private final KeySampler sampler;
  private final RandomBits bits;
  private final VectorSource domain;
  private final long[] keys;

  KeyedColumn(KeySampler sampler, RandomBits bits, VectorSource domain) {
    this.sampler = sampler;
    this.bits = bits;
    this.domain = domain;
    keys = new long[domain.vector().capacity()];
  }

  @Override
  public Vector vector() {
    return domain.vector();
  }

  @Override
  public void fill(long[] rows, int count) {
    sampler.sample(bits, rows, keys, count);
    domain.fill(keys, count);
  }
}
