package dev.rowmill.internal.generate;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.distribution.OrderedSubset;
import dev.rowmill.internal.domain.FakerRules;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Adds the steps that pick a column's keys, and its nulls. */
final class KeyPicker {
  private final Scope scope;
  private final Column column;
  private final Values.Chosen values;
  private final KeySpace space;
  private final Rows rows;
  private final Steps steps;
  private final RandomBits bits;

  KeyPicker(Scope scope, Column column) {
    this.scope = scope;
    this.column = column;
    values = (Values.Chosen) column.values();
    space = KeySpace.of(scope.assembly().spec(), scope.table(), values);
    rows = scope.rows();
    steps = scope.steps();
    bits = scope.bitsOf(column);
  }

  /** {@code refine} may wrap the sampler. */
  Keys pick(UnaryOperator<KeySampler> refine) {
    if (values.distribution() instanceof Distribution.Follows follows) {
      return follow(follows.column());
    }
    int generations = Guarantees.ownLineage(scope.assembly().spec(), scope.table(), values).size();
    if (generations > 0) {
      Family.check((Values.Reference) values);
      Family family = Family.ofAncestors(scope, generations);
      return new Keys(family.parents(), space.size(), nulls(null), family.parent(), null);
    }
    if (space.used() == 0 && scope.table().rows() > 0) {
      throw new BadRequestException("there is no parent row to reference");
    }
    Samplers samplers = new Samplers(scope, column, space);
    KeySampler sampler =
        refine.apply(
            scope.combinedSampler(column).orElseGet(() -> samplers.of(values.distribution())));
    long[] keys = new long[rows.capacity()];
    RandomBits keyBits = bits.fork("keys");
    steps.addKeys(() -> sampler.sample(keyBits, rows.numbers(), keys, rows.count()));
    scatter(keys);
    Keys.Orphans orphans =
        values instanceof Values.Reference reference && reference.orphans() > 0
            ? orphans(reference, keys, samplers.covering())
            : null;
    Rows keyRows = rows.at(keys);
    return new Keys(keyRows, space.size(), nulls(samplers.covering()), parentAt(keyRows), orphans);
  }

  /** Moves keys from among the used ones to their places among all. */
  private void scatter(long[] keys) {

    // The parent's own bits, so that all references to it agree on which rows are hot or unused.
    RandomBits order =
        (space.parent() == null ? bits : scope.assembly().spec().bitsOf(space.parent()).fork(""))
            .fork("scatter");
    if (values.distribution().isShuffled()) {
      Permutation shuffle = new Permutation(Math.max(1, space.size()), order);
      steps.addKeys(() -> shuffle.apply(keys, keys, rows.count()));
    } else if (space.used() < space.size()) {
      // It keeps the keys' order, so the first stay the most frequent and sorted ones sorted.
      KeySampler usedRows =
          scope
              .assembly()
              .resources()
              .lazySampler(
                  List.of(space.size(), space.used(), order),
                  () -> new OrderedSubset(space.size(), space.used(), order));
      steps.addKeys(() -> usedRows.sample(order, keys, keys, rows.count()));
    }
  }

  /**
   * The rows that cover the keys are never null or orphans, so the others are more often: such that
   * a share of the whole table is, among those that the {@code earlier} share has left.
   */
  private double rateBesideCover(double share, double earlier) {
    double all = (double) scope.table().rows();
    double room = (double) (scope.table().rows() - space.used());
    // Half a row more would be rounded away.
    if ((earlier + share) * all > room + 0.5) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "cover takes a row for each of the %s, which leaves %,.0f, but nulls and orphans need %,.0f; add rows, or lower those shares",
              space.inWords(),
              room,
              (earlier + share) * all));
    }
    return share * all < room - earlier * all ? share * all / (room - earlier * all) : 1;
  }

  /** An orphan has the value that a row past the parent's end would have. */
  private Keys.Orphans orphans(
      Values.Reference reference, long[] keys, byte @Nullable [] covering) {
    Table parent = requireNonNull(space.parent());
    if (values.distribution() instanceof Distribution.Sorted
        || values.distribution() instanceof Distribution.Clustered) {
      throw new BadRequestException(
          "orphans have no place in the parent's order, so they do not go with sorted or clustered");
    }
    boolean neverRepeats = values.distribution().neverRepeats();
    long needed = neverRepeats ? space.size() : 1;
    long spare =
        Math.min(
            Math.max(1, space.size()),
            Guarantees.spareValues(scope.assembly().spec(), parent, reference.column()));
    if (spare < needed) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "orphans need %s.%s to be unique or a sequence, with at least %,d more values than rows",
              parent.name(),
              reference.column(),
              needed));
    }
    double rate =
        covering == null
            ? reference.orphans()
            : rateBesideCover(reference.orphans() * (1 - column.nullRate()), column.nullRate());
    byte[] matched = requireNonNull(Masks.drawn(rate, bits.fork("orphans"), covering, rows, steps));
    RandomBits spareBits = bits.fork("spare");
    long[] beyond = new long[rows.capacity()];
    steps.addKeys(
        () -> {
          for (int i = 0, count = rows.count(); i < count; i++) {
            beyond[i] =
                matched[i] != 0
                    ? keys[i]
                    : space.size()
                        + (neverRepeats
                            ? keys[i]
                            : Unsigned.multiplyHigh(spareBits.at(rows.numbers()[i]), spare));
          }
        });
    return new Keys.Orphans(matched, Scope.of(scope.assembly(), parent, rows.at(beyond)));
  }

  private Keys follow(String name) {
    Scope.Found found = scope.find(name);
    if (!(found.column().values() instanceof Values.Chosen leaderValues)) {
      throw new BadRequestException(
          "it follows "
              + name
              + ", which picks no key; give that a cardinality, values or a reference");
    }
    if (values instanceof Values.Reference reference
        && (reference.orphans() > 0 || reference.unused() > 0)) {
      throw new BadRequestException(
          "it takes its parent row from " + name + ", so orphans and unused belong there");
    }
    if (isFaked(values) && isFaked(leaderValues)) {
      throw new BadRequestException(
          "it follows "
              + name
              + ", but two fakers know nothing of each other, so their texts would not match; take both from a file, or make one from the other with template or expr");
    }
    Keys leader = found.scope().keys(found.column());
    Scope leadersParent = leader.parent();
    if (space.parent() != null
        && leadersParent != null
        && !leadersParent.table().name().equals(space.parent().name())) {
      throw new BadRequestException("it follows " + name + ", which references another table");
    }
    if (leader.cardinality() != space.size()) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "it follows %s, which needs the same parent, the same file or an equal cardinality, but it has %,d keys and %s has %,d",
              name,
              space.size(),
              name,
              leader.cardinality()));
    }
    byte[] present =
        leaderValues instanceof Values.Reference ? Masks.of(found.vector()) : leader.present();
    present =
        Masks.both(
            present, leader.orphans() == null ? null : leader.orphans().matched(), rows, steps);
    return new Keys(
        leader.rows(),
        space.size(),
        Masks.both(present, nulls(null), rows, steps),
        leadersParent != null ? leadersParent : parentAt(leader.rows()),
        null);
  }

  private @Nullable Scope parentAt(Rows keys) {
    return space.parent() == null ? null : Scope.of(scope.assembly(), space.parent(), keys);
  }

  private byte @Nullable [] nulls(byte @Nullable [] covering) {
    double rate =
        covering == null || column.nullRate() == 0
            ? column.nullRate()
            : rateBesideCover(column.nullRate(), 0);
    return Masks.drawn(rate, bits.fork("nulls"), covering, rows, steps);
  }

  private static boolean isFaked(Values.Chosen values) {
    return values instanceof Values.Keyed keyed && FakerRules.fakerOf(keyed.domain()).isPresent();
  }
}
