package dev.rowmill.internal.generate;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.domain.FakerRules;
import dev.rowmill.internal.domain.FreshStrings;
import dev.rowmill.internal.expr.Kernels;
import dev.rowmill.internal.expr.Texts;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds the steps that give a column its values. */
final class ColumnMaker {
  private ColumnMaker() {}

  static Vector make(Scope scope, Column column) {
    Values values = column.values();
    Rows rows = scope.rows();
    Steps steps = scope.steps();
    RandomBits bits = scope.bitsOf(column);
    if (values instanceof Values.Chosen) {
      Keys keys = scope.keys(column);
      return Masks.apply(
          keys.present(),
          atKeys(
              scope,
              column,
              keys.rows(),
              keys.orphans() != null ? keys.orphans().parent() : keys.parent()),
          rows,
          steps);
    }
    byte[] present = Masks.drawn(column.nullRate(), bits.fork("nulls"), null, rows, steps);
    Vector vector;
    if (values instanceof Values.Nested nested) {
      vector = new CollectionMaker(scope, column, nested).make(present);
    } else if (values instanceof Values.Struct struct) {
      // JSON repeats the names in every cell.
      steps.reserve(
          rows.capacity(),
          struct.fields().stream().mapToLong(field -> field.name().length()).sum());
      Scope fields = scope.struct(column, struct.fields());
      vector = new StructVector(fields.visible(fields::vector), rows.capacity());
    } else if (values instanceof Values.Fresh fresh) {
      steps.reserve(rows.capacity(), fresh.maxBytes());
      FreshStrings source = new FreshStrings(fresh, bits.fork("letters"), rows.capacity());
      steps.addValues(() -> source.fill(rows.numbers(), rows.count()));
      vector = source.vector();
    } else if (values instanceof Values.Input input) {
      vector = scope.assembly().lines(input, rows);
    } else if (values instanceof Values.Position) {
      vector = scope.family().positions();
    } else {
      vector = new DerivedColumn(scope, column).make(present);
    }
    return Masks.apply(present, vector, rows, steps);
  }

  /**
   * A column's values at any of its keys. For a reference, {@code parent} may be its table at those
   * already.
   */
  static Vector atKeys(Scope scope, Column column, Rows keys, @Nullable Scope parent) {
    if (column.values() instanceof Values.Reference reference) {
      Scope table =
          parent != null
              ? parent
              : Scope.of(scope.assembly(), scope.assembly().spec().table(reference.table()), keys);
      return table.find(reference.column()).vector();
    }
    Domain domain =
        requireNonNull(
            KeySpace.of(scope.assembly().spec(), scope.table(), (Values.Keyed) column.values())
                .domain());
    RandomBits bits = scope.bitsOf(column).fork("domain");
    return domain instanceof Domain.Numbered numbered
        ? numbered(scope, column, numbered, bits, keys)
        : scope.assembly().values(scope.pathOf(column), domain, bits, keys);
  }

  private static Vector numbered(
      Scope scope, Column column, Domain.Numbered domain, RandomBits bits, Rows keys) {
    Rows textKeys = keys.at(new long[keys.capacity()]);
    NumberVector numbers =
        new NumberVector(ScalarType.LONG, 0, 1, domain.cardinality(), keys.capacity());
    KeySampler sampler =
        KeySampler.of(new Distribution.Uniform(), domain.texts().cardinality(), null);
    RandomBits textBits = bits.fork("texts");
    scope
        .steps()
        .addKeys(
            () -> {
              sampler.sample(textBits, keys.numbers(), textKeys.numbers(), keys.count());
              for (int i = 0, count = keys.count(); i < count; i++) {
                numbers.unscaled()[i] = keys.numbers()[i] + 1;
              }
            });
    ScalarVector texts =
        scope.assembly().values(scope.pathOf(column), domain.texts(), bits, textKeys);
    Kernels kernels = new Kernels(new DerivedColumn(scope, column, keys), null);
    return FakerRules.fakerOf(domain).filter(FakerRules::isAddress).isPresent()
        ? Texts.numberAddress(kernels, (TextVector) texts, numbers)
        : Texts.join(kernels, List.of("", " ", ""), List.of(texts, numbers));
  }
}
