package dev.rowmill.internal.generate;

import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The columns of a table's {@code unique} list. A permutation gives each row its own number, whose
 * digits in mixed radix are the columns' keys. Each is shifted by a hash of the digits before it,
 * so that all keys come up also where the combinations are more than a long can count.
 */
final class Combination {

  private final Map<String, KeySampler> samplers = new HashMap<>();

  Combination(Scope scope) {
    Table table = scope.table();
    Spec spec = scope.assembly().spec();
    List<Column> members = members(spec, table);
    if (members.stream().anyMatch(member -> Guarantees.isDistinctAlone(spec, table, member))) {
      return;
    }
    // Of several ancestors, the nearest decides the others.
    List<Growth.PerParent> lineage =
        members.stream()
            .map(member -> Guarantees.ownLineage(spec, table, member.values()))
            .filter(steps -> !steps.isEmpty())
            .min(Comparator.comparingInt(List::size))
            .orElse(List.of());
    if (lineage.size() == 1
        && members.stream().anyMatch(member -> member.values() instanceof Values.Position)) {
      return;
    }
    long needed = lineage.isEmpty() ? table.rows() : mostRows(lineage);
    List<Column> free =
        members.stream()
            .filter(member -> !Guarantees.isOwnAncestor(spec, table, member.values()))
            .toList();
    long[] cardinalities =
        free.stream()
            .mapToLong(
                member ->
                    Math.max(
                        1,
                        KeySpace.of(spec, table, uniform(spec, member))
                            .forDistinctInGroups(needed)))
            .toArray();
    long[] radixes = new long[free.size()];
    long combinations = 1;
    for (int i = 0; i < radixes.length; i++) {
      radixes[i] = Math.min(cardinalities[i], Long.MAX_VALUE / combinations);
      combinations *= radixes[i];
    }

    if (needed > combinations) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "%,d rows%s need as many combinations of %s, but there are only %,d",
              needed,
              lineage.isEmpty() ? "" : " of one parent",
              String.join(", ", table.unique()),
              combinations));
    }
    RandomBits bits = spec.bitsOf(table).fork("").fork("unique");
    long[][] keys =
        split(
            numbers(scope, lineage.size(), combinations, bits),
            scope.steps(),
            radixes,
            cardinalities,
            bits.fork("shifts"));
    for (int i = 0; i < keys.length; i++) {
      long[] own = keys[i];
      samplers.put(
          free.get(i).name(),
          (unusedBits, unusedRows, target, count) -> System.arraycopy(own, 0, target, 0, count));
    }
  }

  Optional<KeySampler> samplerOf(Column column) {
    return Optional.ofNullable(samplers.get(column.name()));
  }

  /** Refuses a member that can be null, by itself or by way of any other column. */
  static void check(Scope scope) {
    scope.combination();
    for (String name : scope.table().unique()) {
      Column member = scope.table().column(name);
      if (scope.vector(member).isNullable()) {
        throw new BadColumnException(
            scope.table().name(), String.valueOf(couldRepeat(member).getMessage()));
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

  private static List<Column> members(Spec spec, Table table) {
    List<Column> members = table.unique().stream().map(table::column).toList();
    for (Column member : members) {
      if (member.values() instanceof Values.Reference reference && reference.orphans() > 0) {
        throw couldRepeat(member);
      }
      if (Guarantees.isOwnAncestor(spec, table, member.values())) {
        Guarantees.requireNoRepeats(
            spec, (Values.Chosen) member.values(), "the table's unique list");
      }
    }
    return members;
  }

  private static Values.Chosen uniform(Spec spec, Column member) {
    if (!(member.values() instanceof Values.Chosen chosen && chosen.distribution().isUniform())) {
      throw new BadRequestException(
          "the table's unique list has "
              + member.name()
              + ", but takes only columns that pick their keys uniformly");
    }
    Guarantees.requireNoRepeats(spec, chosen, "the table's unique list");
    return chosen;
  }

  /**
   * A number for each row that no other row has, or no other row of its ancestor that many
   * generations up. Each ancestor has an order of its own.
   */
  private static Rows numbers(Scope scope, int generations, long combinations, RandomBits bits) {
    Rows rows = scope.rows();
    long[] numbers = new long[rows.capacity()];
    Permutation order = new Permutation(combinations, bits);
    if (generations == 0) {
      scope.steps().addKeys(() -> order.apply(rows.numbers(), numbers, rows.count()));
      return rows.at(numbers);
    }
    long[] ancestors = Family.ofAncestors(scope, generations).parents().numbers();
    long[] places = Family.places(scope, generations);
    long[] orders = new long[rows.capacity()];
    RandomBits orderBits = bits.fork("orders");
    scope
        .steps()
        .addKeys(
            () -> {
              for (int i = 0, count = rows.count(); i < count; i++) {
                numbers[i] = places[i] - 1;
              }
              orderBits.fill(ancestors, orders, rows.count());
              order.applyEach(numbers, orders, rows.count());
            });
    return rows.at(numbers);
  }

  private static long[][] split(
      Rows numbers, Steps steps, long[] radixes, long[] cardinalities, RandomBits shifts) {
    long[][] keys = new long[radixes.length][numbers.capacity()];
    steps.addKeys(
        () -> {
          for (int i = 0, count = numbers.count(); i < count; i++) {
            long rest = numbers.numbers()[i];
            long hash = 0;
            for (int member = 0; member < radixes.length; member++) {
              // A division is slow, and the last digit needs none.
              long higher = member == radixes.length - 1 ? 0 : rest / radixes[member];
              long digit = rest - higher * radixes[member];
              long key = digit - Unsigned.multiplyHigh(hash, cardinalities[member]);
              keys[member][i] = key < 0 ? key + cardinalities[member] : key;
              rest = higher;
              hash = shifts.at(hash + digit);
            }
          }
        });
    return keys;
  }
}
