package dev.rowmill.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.distribution.MarkovChain;
import dev.rowmill.internal.distribution.OrderedSubset;
import dev.rowmill.internal.distribution.TreeSampler;
import dev.rowmill.internal.domain.FakerRules;
import dev.rowmill.internal.expr.Aggregates;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Fold;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Reference;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the nodes of a column's keys, and of its nulls. */
final class KeyBinder {
  private final ColumnBinder owner;
  private final Scope scope;
  private final Column column;
  private final Distribution how;
  private final KeySpace space;
  private final RandomBits bits;

  KeyBinder(ColumnBinder owner, Distribution how, KeySpace space) {
    this.owner = owner;
    this.how = how;
    this.space = space;
    scope = owner.scope;
    column = owner.column;
    bits = scope.bitsOf(column);
  }

  /** The keys of a map, which differ within each cell. */
  static BoundColumn mapKeys(Scope elements, Values.MapOf map) {
    Column key = map.key();
    if (!(key.values() instanceof Values.Chosen chosen)
        || chosen.distribution() instanceof Distribution.Follows
        || chosen.distribution() instanceof Distribution.Tree
        || !Ancestry.lineage(elements, chosen).isEmpty()
        || (chosen instanceof Values.Reference reference && reference.orphans() > 0)) {
      throw new BadRequestException(
          "the keys of a map must be drawn from a domain or a reference without orphans; one to an ancestor needs a distribution, such as uniform");
    }
    BoundColumn keys =
        elements.binder.binding(
            elements.pathOf(key),
            () -> new ColumnBinder(elements, key, Combination.NONE, map.size()).bind());
    if (keys.node().isNullable() || !(keys.node().shape() instanceof ScalarVector)) {
      throw new BadRequestException("the keys of a map cannot be null or nested");
    }
    return keys;
  }

  Keys bind() {
    if (how instanceof Distribution.Follows follows) {
      return follow(follows.column());
    }
    int generations = Ancestry.lineage(scope, column.values()).size();
    if (generations > 0) {
      Ancestry.check(requireNonNull(space.parent()).reference());
      Node ancestors = scope.from(scope.tableScope(), scope.ancestry().ancestors(generations));
      return new Keys(
          space, how, ancestors, nulls(List.of()), List.of(), generations, Combination.NONE);
    }
    refuseMissingParents();
    Optional<GrowingKeys> growing = GrowingKeys.of(scope, space);
    if (how instanceof Distribution.Tree tree) {
      if (growing.isPresent()
          && EventTimes.clocksOf(scope.table)
              .anyMatch(clock -> ((Values.Clock) clock.values()).lateShare() > 0)) {
        throw growing.get().refusal("a late row of a tree could be older than its parent");
      }
      return tree(tree);
    }
    if (how instanceof Distribution.Transitions transitions) {
      return new Keys(
          space, how, chain(transitions), nulls(List.of()), List.of(), 0, Combination.NONE);
    }
    if (space.used() == 0 && scope.table.rows() > 0) {
      throw new BadRequestException("there is no parent row to reference");
    }
    Samplers samplers = new Samplers(owner, space);
    Node combined = owner.combined.keys().get(column.name());
    if (growing.isPresent() && (combined != null || owner.mapSizes != null)) {
      throw growing.get().refusal("it cannot be in a unique list, or a map's keys");
    }
    if (space.parent() != null
        && space.parent().table().duplicates() > 0
        && space.used() < space.size()) {
      throw new BadRequestException("unused needs a parent with no duplicates");
    }
    Node keys =
        growing
            .map(soFar -> soFar.keys(how, bits.fork("keys")))
            .orElseGet(() -> scatter(combined != null ? combined : samplers.keys(how)));
    List<Node> matched = space.orphans() > 0 ? matched(samplers.covering()) : List.of();
    InsertedKeys inserted = new InsertedKeys(scope, space, how, bits.fork("keys"));
    boolean isFree = combined == null && owner.mapSizes == null;
    return new Keys(
        inserted.grownSpace(),
        how,
        isFree ? inserted.keys(keys) : keys,
        nulls(samplers.covering()),
        matched,
        0,
        owner.combined);
  }

  /** An orphan has the value that a row past the parent's end would have. */
  Node valuesAt(Keys keys) {
    if (keys.matched().isEmpty()) {
      KeySpace.Parent parent = space.parent();
      return new Reference(
          keys.node(),
          parent == null ? keys.space().size() : scope.binder.rowsOf(parent.table()),
          keys.space().values());
    }
    boolean neverRepeats = how.neverRepeats();
    long size = space.size();
    long spare = spareValues();
    RandomBits spareBits = bits.fork("spare");
    Call.Kernel kernel =
        (frame, out) -> {
          long[] rows = frame.numbers().unscaled();
          long[] own = frame.longs(keys.node());
          byte[] matched = frame.masks(keys.matched())[0];
          long[] beyond = ((NumberVector) out).unscaled();
          return count -> {
            for (int i = 0; i < count; i++) {
              beyond[i] =
                  matched[i] != 0
                      ? own[i]
                      : size
                          + (neverRepeats
                              ? own[i]
                              : Unsigned.multiplyHigh(spareBits.at(rows[i]), spare));
            }
          };
        };
    Node rows =
        new Call(
            RowNumber.NODE.shape(),
            keys.node().traits().and(Traits.DISTINCT),
            List.of(keys.node(), keys.matched().get(0)),
            kernel);
    return new Reference(rows, size + spare, space.values());
  }

  private void refuseMissingParents() {
    Optional.ofNullable(space.parent())
        .ifPresent(parent -> ChangeRules.checkFreeReference(scope, parent));
    Optional<Table> filtered =
        Optional.ofNullable(space.parent())
            .flatMap(parent -> scope.binder.scopeOf(parent.table().name()).filtered());
    String cause =
        filtered
            .map(table ->
                (table.where() != null ? "the where of " : "a duplicate in ") + table.name())
            .orElse("");
    if (filtered.isPresent() && how instanceof Distribution.Tree) {
      throw new BadRequestException(
          "a tree could lose a row's parent to " + cause + "; drop one of them");
    }
    if (filtered.isPresent()) {
      throw new BadRequestException(
          "it could pick a row that "
              + cause
              + " leaves out; give this table rows: {per: "
              + requireNonNull(space.parent()).table().name()
              + "}, or reference a table with no "
              + (filtered.get().where() != null ? "where" : "such ancestor"));
    }
  }

  private Keys tree(Distribution.Tree tree) {
    KeySpace.Parent parent = space.parent();
    if (parent == null
        || !parent.table().name().equals(scope.table.name())
        || scope.isInCollection()) {
      throw new BadRequestException(
          "tree is for a reference to the column's own table, outside any array or map");
    }
    if (space.orphans() > 0 || parent.reference().unused() > 0) {
      throw new BadRequestException(
          "a tree takes no orphans or unused; fanout says how many rows have children");
    }
    Node belowRoots =
        Call.nulls(
            List.of(),
            (frame, out) -> {
              long[] rows = frame.numbers().unscaled();
              return count -> {
                for (int i = 0; i < count; i++) {
                  out.present()[i] = (byte) ~((rows[i] - tree.roots()) >> 63);
                }
              };
            });
    Node keys = Call.draw(RowNumber.NODE, bits.fork("keys"), Traits.NONE, new TreeSampler(tree));
    return new Keys(
        space,
        how,
        keys,
        Stream.concat(Stream.of(belowRoots), nulls(List.of()).stream()).toList(),
        List.of(),
        0,
        Combination.NONE);
  }

  /** The keys of a Markov chain, which each parent's first row starts at 0. */
  private Node chain(Distribution.Transitions transitions) {
    if (!(space.domain() instanceof Domain.Listed list)) {
      throw new BadRequestException("transitions need values");
    }
    MarkovChain chain =
        Checks.under("transitions", () -> new MarkovChain(transitions, list.values().size()));
    RandomBits steps = bits.fork("keys");
    return new Fold(
        RowNumber.NODE.shape(),
        Aggregates.withinLimit(owner.view("transitions").siblings("transitions"), "transitions"),
        RowNumber.NODE,
        RowNumber.NODE,
        false,
        (frame, terms, out) -> {
          long[] rows = ((NumberVector) terms).unscaled();
          int[] key = new int[1];
          return (afresh, from, to, cell) -> {
            int next = afresh ? 0 : key[0];
            for (int i = afresh ? from + 1 : from; i < to; i++) {
              next = chain.next(next, steps.at(rows[i]));
            }
            key[0] = next;
            ((NumberVector) out).unscaled()[cell] = next;
          };
        });
  }

  /** Moves keys from among the used ones to their places among all. */
  private Node scatter(Node keys) {
    // The parent's own bits, so that all references to it agree on which rows are hot or unused.
    RandomBits order =
        (space.parent() == null
                ? bits
                : scope.binder.scopeOf(space.parent().table().name()).bits().fork(""))
            .fork("scatter");
    if (how.isShuffled()) {
      return Call.permute(keys, new Permutation(Math.max(1, space.size()), order));
    }
    // The subset keeps the keys' order, so the first stay the most frequent and sorted ones sorted.
    return space.used() == space.size()
        ? keys
        : Call.draw(
            keys,
            order,
            keys.traits(),
            footprint -> {},
            frame ->
                Samplers.shared(
                    frame,
                    List.of(space.size(), space.used(), order),
                    resources -> new OrderedSubset(space.size(), space.used(), order)));
  }

  /**
   * The rows that cover the keys are never null or orphans, so the others are more often: such that
   * a share of the whole table is, among those that the {@code earlier} share has left.
   */
  private double rateBesideCover(double share, double earlier) {
    double all = (double) scope.table.rows();
    double room = (double) (scope.table.rows() - space.used());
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

  /** The mask of the rows that are no orphans. */
  private List<Node> matched(List<Node> covering) {
    if (how instanceof Distribution.Sorted || how instanceof Distribution.Clustered) {
      throw new BadRequestException(
          "orphans have no place in the parent's order, so they do not go with sorted or clustered");
    }
    long needed = how.neverRepeats() ? space.size() : 1;
    if (spareValues() < needed) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "orphans need %s to have unique: true or sequence: true, with at least %,d more values than rows",
              requireNonNull(space.parent()).column().path(),
              needed));
    }
    double rate =
        covering.isEmpty()
            ? space.orphans()
            : rateBesideCover(space.orphans() * (1 - column.nullRate()), column.nullRate());
    return Mask.drawn(rate, bits.fork("orphans"), covering);
  }

  /**
   * How many rows past the parent's end would still give its column new values, up to as many as it
   * has.
   */
  private long spareValues() {
    Keys ofParent = requireNonNull(space.parent()).column().keys();
    return ofParent != null
            && ofParent.distribution().neverRepeats()
            && ofParent.space().hasNoRepeats()
        ? Math.min(Math.max(1, space.size()), ofParent.space().used() - space.size())
        : 0;
  }

  private Keys follow(String name) {
    Scope.Found found = scope.find(name, true);
    Keys leader = owner.use(found.column()).keys();
    if (leader == null) {
      throw new BadRequestException(
          "it follows "
              + name
              + ", which picks no key; give that a cardinality, values or a reference");
    }
    KeySpace.Parent parent = space.parent();
    KeySpace.Parent leadersParent = leader.space().parent();
    if (parent != null && (space.orphans() > 0 || parent.reference().unused() > 0)) {
      throw new BadRequestException(
          "it takes its parent row from " + name + ", so orphans and unused belong there");
    }
    if (leadersParent == null) {
      refuseMissingParents();
      GrowingKeys.of(scope, space)
          .ifPresent(growing -> {
            throw growing.refusal("it can follow only another reference");
          });
    }
    if (parent == null
        && leadersParent != null
        && scope.binder.scopeOf(leadersParent.table().name()).history().history.gainsRows()) {
      throw new BadRequestException(
          "it follows "
              + name
              + ", whose parent gets new rows, for which it has no values; make it a column of "
              + leadersParent.table().name()
              + ", and reference that");
    }
    if (isFaked(space) && isFaked(leader.space())) {
      throw new BadRequestException(
          "it follows "
              + name
              + ", but two fakers know nothing of each other, so their texts would not match; for names and addresses that agree use person, and else take both from a file, or make one from the other with template or expr");
    }
    if (parent != null
        && leadersParent != null
        && !leadersParent.table().name().equals(parent.table().name())) {
      throw new BadRequestException("it follows " + name + ", which references another table");
    }
    if (leadersParent == null
        && leader.distribution() instanceof Distribution.Sorted
        && scope.history().history.gainsRows()) {
      throw new BadRequestException(
          "it follows "
              + name
              + ", which inserted rows carry past its max; make it from that column with expr");
    }
    if (leader.space().size() != space.size()) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "it follows %s, which needs the same parent, the same file or an equal cardinality, but it has %,d keys and %s has %,d",
              name,
              space.size(),
              name,
              leader.space().size()));
    }
    List<Node> masks =
        new ArrayList<>(leadersParent != null ? List.of(found.column().node()) : leader.masks());
    masks.addAll(leader.matched());
    Node present = scope.from(found.scope(), Mask.of(RowNumber.NODE, masks));
    return new Keys(
        space,
        how,
        scope.from(found.scope(), leader.node()),
        Stream.concat(Stream.of(present), nulls(List.of()).stream()).toList(),
        List.of(),
        0,
        Combination.NONE);
  }

  private List<Node> nulls(List<Node> covering) {
    double rate =
        covering.isEmpty() || column.nullRate() == 0
            ? column.nullRate()
            : rateBesideCover(column.nullRate(), 0);
    return owner.nulls(rate, covering);
  }

  private static boolean isFaked(KeySpace space) {
    return Optional.ofNullable(space.domain()).flatMap(FakerRules::fakerOf).isPresent();
  }
}
