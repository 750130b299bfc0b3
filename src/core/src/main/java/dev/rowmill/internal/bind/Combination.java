package dev.rowmill.internal.bind;

import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The keys of the columns in a table's {@code unique} list, by name. A permutation gives each row
 * its own number, whose digits in mixed radix are those keys. Each is shifted by a hash of the
 * digits before it, so that all keys come up also where the combinations are more than a long can
 * count.
 *
 * @param spaces those of the members whose keys it decides
 * @param isPerAncestor whether the combinations differ only among the rows of one ancestor
 */
public record Combination(Map<String, Node> keys, List<KeySpace> spaces, boolean isPerAncestor) {
  /** The combination of a list that is unique without any help. */
  static final Combination NONE = new Combination(Map.of(), List.of(), false);

  /** Whether a member is one that can take its keys from the list. */
  static boolean mayDecide(Column member) {
    return member.values() instanceof Values.Chosen chosen && chosen.distribution().isUniform();
  }

  static Combination of(Scope scope) {
    Table table = scope.table;
    List<Column> members = table.unique().stream().map(table::column).toList();
    List<Column> free =
        members.stream()
            .filter(member -> Ancestry.lineage(scope, member.values()).isEmpty())
            .toList();
    for (Column member : members) {
      if (member.values() instanceof Values.Reference reference && reference.orphans() > 0) {
        throw couldRepeat(member);
      }
      // An ancestor's duplicates have no children, so they repeat nothing here.
      if (member.values() instanceof Values.Reference reference
          && !Ancestry.lineage(scope, reference).isEmpty()) {
        spaceOf(scope, member)
            .withValues(
                scope
                    .binder
                    .scopeOf(reference.table())
                    .find(reference.column(), true)
                    .column()
                    .node())
            .requireNoRepeats("the table's unique list");
      }
    }
    if (members.stream()
        .anyMatch(member ->
            mayBeDistinct(scope, member) && scope.column(member).node().traits().isDistinct())) {
      return NONE;
    }
    // Of several ancestors, the nearest decides the others.
    List<Growth.PerParent> lineage =
        members.stream()
            .map(member -> Ancestry.lineage(scope, member.values()))
            .filter(steps -> !steps.isEmpty())
            .min(Comparator.comparingInt(List::size))
            .orElse(List.of());
    if (lineage.size() == 1
        && members.stream().anyMatch(member -> member.values() instanceof Values.Position)) {
      return NONE;
    }
    long needed = lineage.isEmpty() ? table.rows() : mostRows(lineage);
    List<KeySpace> spaces = free.stream().map(member -> uniformSpaceOf(scope, member)).toList();
    long[] cardinalities =
        spaces.stream()
            .mapToLong(space -> Math.max(1, space.forDistinctInGroups(needed)))
            .toArray();
    long[] radixes = new long[free.size()];
    long combinations = 1;
    for (int i = 0; i < radixes.length; i++) {
      radixes[i] = Math.min(cardinalities[i], Long.MAX_VALUE / combinations);
      combinations *= radixes[i];
    }
    long inAll = lineage.isEmpty() ? scope.binder.rowsOf(table) : needed;
    if (inAll > combinations) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "%,d rows%s need as many combinations of %s, but there are only %,d%s",
              inAll,
              lineage.isEmpty() ? "" : " of one parent",
              String.join(", ", table.unique()),
              combinations,
              needed > combinations
                  ? ""
                  : scope.history().insertsRemedy()
                      + (spaces.stream().anyMatch(space -> space.parent() != null)
                          ? ". Only the base's parents count here; rows: {per: ...} brings rows with each new one"
                          : "")));
    }
    RandomBits bits = scope.bits().fork("").fork("unique");
    Node rest =
        numbers(scope, lineage.size(), new Permutation(combinations, bits), bits.fork("orders"));
    Node zero = Call.constant(0);
    Node hash = zero;
    Map<String, Node> keys = new HashMap<>();
    for (int i = 0; i < free.size(); i++) {
      // A division is slow, and the last digit needs none.
      Node higher =
          i == free.size() - 1 ? zero : Call.keys(Traits.NONE, List.of(rest), quotient(radixes[i]));
      List<Node> inputs = List.of(rest, higher, hash);
      keys.put(
          free.get(i).name(),
          Call.keys(
              new Traits(members.size() == 1, false),
              inputs,
              shiftedDigit(radixes[i], cardinalities[i])));
      hash = Call.keys(Traits.NONE, inputs, nextHash(radixes[i], bits.fork("shifts")));
      rest = higher;
    }
    return new Combination(keys, spaces, !lineage.isEmpty());
  }

  /** Refuses a member that can be null, by itself or by way of any other column. */
  static void check(Scope scope) {
    if (!scope.table.unique().isEmpty()) {
      scope.combination();
    }
    for (String name : scope.table.unique()) {
      Column member = scope.table.column(name);
      if (scope.column(member).node().isNullable()) {
        throw new BadColumnException(
            scope.table.name(), String.valueOf(couldRepeat(member).getMessage()));
      }
    }
  }

  private static BadRequestException couldRepeat(Column member) {
    return new BadRequestException(
        "the table's unique list has "
            + member.name()
            + ", whose nulls or orphans could repeat a combination");
  }

  /** The most rows that one ancestor can have, or as many as a long can count. */
  private static long mostRows(List<Growth.PerParent> lineage) {
    return lineage.stream()
        .mapToLong(Growth.PerParent::max)
        .reduce(1, (rows, most) -> rows > Long.MAX_VALUE / most ? Long.MAX_VALUE : rows * most);
  }

  private static KeySpace spaceOf(Scope scope, Column member) {
    return scope.binder.binding(
        scope.pathOf(member),
        () -> new KeySpaces(scope, member, false).of((Values.Chosen) member.values()));
  }

  private static KeySpace uniformSpaceOf(Scope scope, Column member) {
    if (!mayDecide(member)) {
      throw new BadRequestException(
          "the table's unique list has "
              + member.name()
              + ", but takes only columns that pick their keys uniformly");
    }
    KeySpace space = spaceOf(scope, member);
    space.requireNoRepeats("the table's unique list");
    return space;
  }

  /**
   * A number for each row that no other row has, or no other row of its ancestor that many
   * generations up. Each ancestor has an order of its own.
   */
  private static Node numbers(
      Scope scope, int generations, Permutation order, RandomBits orderBits) {
    if (generations == 0) {
      return Call.permute(RowNumber.NODE, order);
    }
    Node orders =
        Call.keys(
            Traits.NONE,
            List.of(scope.ancestry().ancestors(generations)),
            (in, out, count) -> orderBits.fill(in[0], out, count));
    return Call.keys(
        Traits.NONE,
        List.of(scope.ancestry().places(generations), orders),
        (in, numbers, count) -> {
          for (int i = 0; i < count; i++) {
            numbers[i] = in[0][i] - 1;
          }
          order.applyEach(numbers, in[1], count);
        });
  }

  /**
   * Whether a member comes from one that repeats no key. It looks at the spec alone, since binding
   * any other could need this list.
   */
  private static boolean mayBeDistinct(Scope scope, Column member) {
    for (int steps = 0; steps < scope.table.columns().size(); steps++) {
      Values values = member.values();
      Distribution how = values instanceof Values.Chosen chosen ? chosen.distribution() : null;
      List<String> sources =
          values instanceof Values.Template template
              ? template.columns()
              : how instanceof Distribution.Follows follows ? List.of(follows.column()) : List.of();
      if (sources.size() != 1) {
        return values instanceof Values.Person
            || (how != null && (how.neverRepeats() || !Ancestry.lineage(scope, values).isEmpty()));
      }
      Optional<Column> source =
          scope.table.columns().stream()
              .filter(column -> column.name().equals(sources.get(0)))
              .findFirst();
      if (source.isEmpty()) {
        return false;
      }
      member = source.get();
    }
    return false;
  }

  private static Call.Loop quotient(long radix) {
    return (in, out, count) -> {
      for (int i = 0; i < count; i++) {
        out[i] = in[0][i] / radix;
      }
    };
  }

  /** The inputs are a number, its quotient by the radix, and the hash of the digits before. */
  private static Call.Loop shiftedDigit(long radix, long cardinality) {
    return (in, keys, count) -> {
      for (int i = 0; i < count; i++) {
        long key = in[0][i] - in[1][i] * radix - Unsigned.multiplyHigh(in[2][i], cardinality);
        keys[i] = key < 0 ? key + cardinality : key;
      }
    };
  }

  private static Call.Loop nextHash(long radix, RandomBits shifts) {
    return (in, hashes, count) -> {
      for (int i = 0; i < count; i++) {
        hashes[i] = shifts.at(in[2][i] + in[0][i] - in[1][i] * radix);
      }
    };
  }
}
