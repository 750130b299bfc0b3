package dev.rowmill.internal.generate;

import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds the sampler of one column from its distribution. */
final class Samplers {
  private final Scope scope;
  private final Column column;
  private final KeySpace space;
  private final long rows;
  private byte @Nullable [] covering;

  Samplers(Scope scope, Column column, KeySpace space) {
    this.scope = scope;
    this.column = column;
    this.space = space;
    rows = scope.table().rows();
  }

  /** Under cover, a mask of the rows that cover the keys, which the sampler sets. */
  byte @Nullable [] covering() {
    return covering;
  }

  /** Its keys are below {@link KeySpace#used}, and not yet shuffled. */
  KeySampler of(Distribution distribution) {
    if (distribution instanceof Distribution.Drawn drawn) {
      return drawn(drawn);
    }
    if (distribution instanceof Distribution.Shuffled shuffled) {
      return drawn(shuffled.drawn());
    }
    if (scope.isInCollection()) {
      throw new BadRequestException(
          "unique, sequence, sorted, clustered and cover are about a table's rows, and do not work inside an array or map");
    }
    if (distribution instanceof Distribution.Covering cover) {
      return covering(of(cover.rest()));
    }
    if (!distribution.neverRepeats()) {
      checkOrder(distribution);
      Distribution.Drawn drawn = distribution.draws().orElseThrow();
      return shared(
          List.of(drawn, rows), () -> KeySampler.sorted(drawn, keys(), space.range(), rows));
    }
    if (rows > space.used()) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "%,d rows need as many different keys, but there are only %s",
              rows,
              space.inWords()));
    }
    if (distribution.isSequence()) {
      return (bits, numbers, keys, count) -> System.arraycopy(numbers, 0, keys, 0, count);
    }
    Guarantees.requireNoRepeats(scope.assembly().spec(), (Values.Chosen) column.values(), "unique");
    long shuffled = Math.max(1, space.forDistinct(rows));
    Permutation order = new Permutation(shuffled, scope.bitsOf(column).fork("order"));
    if (shuffled == keys()) {
      return (bits, numbers, keys, count) -> order.apply(numbers, keys, count);
    }
    // An orphan asks for a row past the table's end.
    return (bits, numbers, keys, count) -> {
      for (int i = 0; i < count; i++) {
        keys[i] = numbers[i] < shuffled ? order.apply(numbers[i]) : numbers[i];
      }
    };
  }

  /** Rising keys give rising values only from a range, or from a parent's column that is sorted. */
  private void checkOrder(Distribution distribution) {
    Table parent = space.parent();
    if (distribution instanceof Distribution.Clustered) {
      if (parent == null) {
        throw new BadRequestException("clustered is for a reference; a range takes sorted");
      }
    } else if (parent != null) {
      String name = ((Values.Reference) column.values()).column();
      if (!Guarantees.isSorted(scope.assembly().spec(), parent, parent.column(name))) {
        throw new BadRequestException(
            "sorted needs "
                + parent.name()
                + "."
                + name
                + " to rise from row to row, as a sequence or a sorted column does; clustered: true keeps each parent's children together, in the order of the parent's rows");
      }
    } else if (space.range() == null) {
      throw new BadRequestException(
          "sorted needs a range of numbers, dates or timestamps, or a reference");
    }
  }

  private KeySampler drawn(Distribution.Drawn drawn) {
    if (!(drawn instanceof Distribution.WeightedByFile byFile)) {
      return shared(drawn, () -> KeySampler.of(drawn, keys(), space.range()));
    }
    BadRequestException.checkRange(
        "the number of weights", byFile.weights().cardinality(), keys(), keys());
    MappingTable weights = MappingTable.of(byFile.weights());
    scope.assembly().uses().weights().add(weights);
    return scope.assembly().resources().weightedSampler(weights);
  }

  /** A permutation of the rows picks those that get a key each. */
  private KeySampler covering(KeySampler rest) {
    long used = space.used();
    if (rows < used) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "cover needs a row for each of the %s, but there are only %,d rows",
              space.inWords(),
              rows));
    }
    Permutation order = new Permutation(Math.max(1, rows), scope.bitsOf(column).fork("cover"));
    byte[] mask = new byte[scope.rows().capacity()];
    long[] places = new long[mask.length];
    covering = mask;
    return (bits, numbers, keys, count) -> {
      rest.sample(bits, numbers, keys, count);
      order.apply(numbers, places, count);
      for (int i = 0; i < count; i++) {
        long covers = (places[i] - used) >> 63;
        mask[i] = (byte) covers;
        keys[i] = (places[i] & covers) | (keys[i] & ~covers);
      }
    };
  }

  private KeySampler shared(Object distribution, Supplier<KeySampler> maker) {
    return scope
        .assembly()
        .resources()
        .sampler(List.of(distribution, keys(), Optional.ofNullable(space.range())), maker);
  }

  /** A table with no rows needs no key, but samplers need one. */
  private long keys() {
    return Math.max(1, space.used());
  }
}
