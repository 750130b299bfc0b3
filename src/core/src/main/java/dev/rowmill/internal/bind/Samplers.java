package dev.rowmill.internal.bind;

import dev.rowmill.internal.distribution.DistinctWithinCells;
import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Frame;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Values;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes the node of one column's keys from its distribution. */
final class Samplers {
  private final ColumnBinder owner;
  private final KeySpace space;
  private final RandomBits bits;
  private final long rows;

  /** A table with no rows needs no key, but samplers need one. */
  private final long keyCount;

  private List<Node> covering = List.of();

  Samplers(ColumnBinder owner, KeySpace space) {
    this.owner = owner;
    this.space = space;
    bits = owner.scope.bitsOf(owner.column);
    rows = owner.scope.table.rows();
    keyCount = Math.max(1, space.used());
  }

  /** Under cover, the mask of the rows that cover the keys, once {@link #keys} is called. */
  List<Node> covering() {
    return covering;
  }

  /** The keys, which are below {@link KeySpace#used} and not yet shuffled. */
  Node keys(Distribution how) {
    if (how instanceof Distribution.Drawn || how instanceof Distribution.Shuffled) {
      return drawn(how, how.draws().orElseThrow());
    }
    if (owner.scope.isInCollection()) {
      throw new BadRequestException(
          "unique, sequence, sorted, clustered and cover are about a table's rows, and do not work inside an array or map");
    }
    if (!how.neverRepeats() && owner.scope.isEndless()) {
      throw new BadRequestException(
          "sorted, clustered and cover spread their values over all rows, and the table is endless; for a time that rises, use clock: true");
    }
    if (how instanceof Distribution.Covering cover) {
      if (owner.scope.table.duplicates() > 0) {
        throw new BadRequestException(
            "cover does not go with duplicates, which could take the place of a row that covers");
      }
      if (!owner.scope.live().isEmpty()) {
        throw new BadRequestException(
            "cover does not work in a case, since the rows that cover need not take it");
      }
      return cover(keys(cover.rest()));
    }
    if (!how.neverRepeats()) {
      checkOrder(how instanceof Distribution.Clustered);
      Distribution.Drawn drawn = how.draws().orElseThrow();
      return Call.draw(
          new InsertedKeys(owner.scope, space, how, bits).rowsOfBase(),
          bits.fork("keys"),
          Traits.SORTED,
          built(
              List.of(drawn, rows), () -> KeySampler.sorted(drawn, keyCount, space.range(), rows)));
    }
    if (rows > space.used() && owner.scope.isEndless()) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "an endless table needs different keys for the %,d rows of a hundred years, but there are only %s; use a long sequence or a uuid",
              rows,
              space.inWords()));
    }
    long inAll = owner.scope.binder.rowsOf(owner.scope.table);
    if (inAll > space.used()
        && !new InsertedKeys(owner.scope, space, how, bits).hasParentsEnough()) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "%,d rows need as many different keys, but there are only %s%s",
              inAll,
              space.inWords(),
              rows > space.used() ? "" : owner.scope.history().insertsRemedy()));
    }
    return how.isSequence() ? RowNumber.NODE : unique();
  }

  private Node unique() {
    space.requireNoRepeats("unique");
    long shuffled = Math.max(1, space.forDistinct(rows));
    Permutation order = new Permutation(shuffled, bits.fork("order"));
    // An orphan asks for a row past the table's end.
    return placesIn(order, shuffled, shuffled < keyCount || owner.scope.history().hasInserts());
  }

  /**
   * Each row's place in an order of that many. A row beyond them, if there can be one, keeps its
   * number.
   */
  private static Node placesIn(Permutation order, long size, boolean mayLieBeyond) {
    return !mayLieBeyond
        ? Call.permute(RowNumber.NODE, order)
        : Call.keys(
            Traits.DISTINCT,
            List.of(RowNumber.NODE),
            (in, keys, count) -> {
              for (int i = 0; i < count; i++) {
                keys[i] = Math.min(in[0][i], size - 1);
              }
              order.apply(keys, keys, count);
              for (int i = 0; i < count; i++) {
                keys[i] = in[0][i] < size ? keys[i] : in[0][i];
              }
            });
  }

  /** Rising keys give rising values only from a range, or from a parent's column that is sorted. */
  private void checkOrder(boolean isClustered) {
    KeySpace.Parent parent = space.parent();
    if (parent == null && (isClustered || space.range() == null)) {
      throw new BadRequestException(
          isClustered
              ? "clustered is for a reference; a range takes sorted"
              : "sorted needs a range of numbers, dates or timestamps, or a reference");
    }
    // An expression promises no order, so none comes and goes with how it is written.
    if (parent != null
        && !isClustered
        && (!space.values().traits().isSorted()
            || parent.column().origin().definition().values() instanceof Values.Expression)) {
      throw new BadRequestException(
          "sorted needs "
              + parent.column().path()
              + " to rise from row to row, as a sequence or a sorted column does; clustered: true keeps each parent's children together, in the order of the parent's rows");
    }
  }

  private Node drawn(Distribution how, Distribution.Drawn drawn) {
    MappingTable weights = space.weights();
    Function<Frame, KeySampler> samplers;
    if (weights != null) {
      Checks.range("the number of weights", weights.cardinality(), keyCount, keyCount);
      samplers =
          frame ->
              shared(frame, weights, resources -> KeySampler.weighted(resources.weights(weights)));
    } else {
      KeySampler sampler = built(drawn, () -> KeySampler.of(drawn, keyCount, space.range()));
      samplers = frame -> sampler;
    }
    return Call.draw(
        RowNumber.NODE,
        bits.fork("keys"),
        Traits.NONE,
        footprint -> Stream.ofNullable(weights).forEach(footprint.weights()::add),
        owner.mapSizes == null ? samplers : distinctInCells(samplers, how, owner.mapSizes.max()));
  }

  private Function<Frame, KeySampler> distinctInCells(
      Function<Frame, KeySampler> samplers, Distribution how, int mostEntries) {
    space.requireNoRepeats("a map's keys");
    if (how.draws().orElse(null) instanceof Distribution.Weighted weighted
        && weighted.weights().contains(0.0)) {
      throw new BadRequestException("the keys of a map cannot have a weight of 0");
    }
    if (space.used() < mostEntries) {
      throw new BadRequestException(
          "a map of "
              + mostEntries
              + " entries needs as many different keys, but there are only "
              + space.inWords());
    }
    long among = how.isUniform() ? space.forDistinctInGroups(2L * mostEntries) : space.used();
    return frame ->
        new DistinctWithinCells(
            among < space.used()
                ? KeySampler.of(new Distribution.Uniform(), among, null)
                : samplers.apply(frame),
            among,
            frame.offsets());
  }

  /** A permutation of the rows picks those that get a key each. */
  private Node cover(Node rest) {
    long used = space.used();
    if (rows < used) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "cover needs a row for each of the %s, but there are only %,d rows",
              space.inWords(),
              rows));
    }
    Node places =
        placesIn(
            new Permutation(Math.max(1, rows), bits.fork("cover")),
            rows,
            owner.scope.history().hasInserts());
    covering =
        List.of(
            Call.nulls(
                List.of(places),
                (frame, out) -> {
                  long[] place = frame.longs(places);
                  byte[] mask = out.present();
                  return count -> {
                    for (int i = 0; i < count; i++) {
                      mask[i] = (byte) ((place[i] - used) >> 63);
                    }
                  };
                }));
    return Call.keys(
        Traits.NONE,
        List.of(places, rest),
        (in, keys, count) -> {
          for (int i = 0; i < count; i++) {
            long covers = (in[0][i] - used) >> 63;
            keys[i] = (in[0][i] & covers) | (in[1][i] & ~covers);
          }
        });
  }

  /** Building a sampler also checks its distribution against the keys. */
  private KeySampler built(Object distribution, Supplier<KeySampler> maker) {
    return owner.scope.binder.samplers.computeIfAbsent(
        List.of(distribution, keyCount, Optional.ofNullable(space.range())), unused -> maker.get());
  }

  /** A costly sampler, made once in each JVM that has a use for it. */
  static KeySampler shared(Frame frame, Object settings, Function<Resources, KeySampler> maker) {
    Resources resources = frame.sources().resources();
    return resources.shared(settings, () -> maker.apply(resources));
  }
}
