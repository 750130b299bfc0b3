package dev.rowmill.internal.generate;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.Wording;
import dev.rowmill.internal.distribution.DistinctWithinCells;
import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Alphabet;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Values;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes lists or maps. A cell's elements are consecutive rows of another column, from a random
 * start.
 */
final class CollectionMaker {
  private final Scope scope;
  private final Column column;
  private final Values.Nested shape;
  private final int[] offsets;
  private final Rows elementRows;

  CollectionMaker(Scope scope, Column column, Values.Nested shape) {
    this.scope = scope;
    this.column = column;
    this.shape = shape;
    long elements = (long) scope.rows().capacity() * Math.max(1, shape.size().max());
    scope.steps().reserve(elements, Values.Nested.ELEMENT_OVERHEAD);
    offsets = new int[scope.rows().capacity() + 1];
    elementRows = new Rows(Math.toIntExact(elements));
  }

  /** A cell that is not present gets no elements. */
  ListVector make(byte @Nullable [] present) {
    byte[] mask = present != null ? present : Vector.allPresent(scope.rows().capacity());
    RandomBits bits = scope.bitsOf(column).fork("sizes");
    scope.steps().addKeys(() -> deal(bits, mask));
    Scope elements = scope.elements(column, elementRows, this::spread);
    Vector mapKeys = shape instanceof Values.MapOf map ? distinctKeys(elements, map.key()) : null;
    Supplier<@Nullable Vector> keys =
        shape instanceof Values.LetteredMap ? letters() : () -> mapKeys;
    return new ListVector(shape, offsets, keys, elements.vector(shape.element()));
  }

  private Vector distinctKeys(Scope elements, Column key) {
    Spec spec = scope.assembly().spec();
    if (!(key.values() instanceof Values.Chosen chosen)
        || chosen.distribution() instanceof Distribution.Follows
        || Guarantees.isOwnAncestor(spec, scope.table(), chosen)
        || (chosen instanceof Values.Reference reference && reference.orphans() > 0)) {
      throw new BadRequestException(
          "the keys of a map must be drawn from a domain or a reference without orphans; one to an ancestor needs a distribution, such as uniform");
    }
    Guarantees.requireNoRepeats(spec, chosen, "a map's keys");
    KeySpace space = KeySpace.of(spec, scope.table(), chosen);
    if (chosen.distribution().draws().orElse(null) instanceof Distribution.Weighted weighted
        && weighted.weights().contains(0.0)) {
      throw new BadRequestException("the keys of a map cannot have a weight of 0");
    }
    if (space.used() < shape.size().max()) {
      throw new BadRequestException(
          "a map of "
              + shape.size().max()
              + " entries needs as many different keys, but there are only "
              + space.inWords());
    }
    long among =
        chosen.distribution().isUniform()
            ? space.forDistinctInGroups(2L * shape.size().max())
            : space.used();
    elements.keys(
        key,
        sampler ->
            new DistinctWithinCells(
                among < space.used()
                    ? KeySampler.of(new Distribution.Uniform(), among, null)
                    : sampler,
                among,
                offsets));
    Vector keys = elements.vector(key);
    if (keys.isNullable() || !(keys instanceof ScalarVector)) {
      throw new BadRequestException("the keys of a map cannot be null or nested");
    }
    return keys;
  }

  private void deal(RandomBits bits, byte[] present) {
    Bounds sizes = shape.size();
    long[] rows = scope.rows().numbers();
    long[] numbers = elementRows.numbers();
    int end = 0;
    for (int i = 0, count = scope.rows().count(); i < count; i++) {
      long draw = bits.at(rows[i]);
      int size = sizes.pick(draw) & present[i];
      // Always the greatest size: the end of a loop of random length is mispredicted.
      for (int position = 0; position < sizes.max(); position++) {
        numbers[end + position] = draw + position;
      }
      end += size;
      offsets[i + 1] = end;
    }
    elementRows.setCount(end);
  }

  /** For each element, the number that its cell has. */
  private Rows spread(Rows cells) {
    long[] owners = new long[elementRows.capacity()];
    scope
        .steps()
        .addKeys(
            () -> {
              for (int i = 0; i < scope.rows().count(); i++) {
                Arrays.fill(owners, offsets[i], offsets[i + 1], cells.numbers()[i]);
              }
            });
    return elementRows.at(owners);
  }

  /** The keys of a lettered map, which are made only if a reader asks for them. */
  private Supplier<@Nullable Vector> letters() {
    AtomicReference<@Nullable TextVector> asked = new AtomicReference<>();
    scope
        .steps()
        .addValues(
            () -> {
              TextVector keys = asked.get();
              for (int i = 0; keys != null && i < scope.rows().count(); i++) {
                for (int at = offsets[i]; at < offsets[i + 1]; at++) {
                  keys.bytes()[keys.start(at)] = (byte) Values.LetteredMap.key(at - offsets[i]);
                  keys.lengths()[at] = 1;
                }
              }
            });
    return () ->
        asked.updateAndGet(
            keys ->
                keys != null
                    ? keys
                    : new TextVector(
                        ScalarType.STRING,
                        1,
                        Wording.of(Alphabet.LETTERS),
                        elementRows.capacity()));
  }
}
