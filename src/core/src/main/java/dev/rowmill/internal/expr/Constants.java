package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Wording;
import dev.rowmill.internal.entry.CensusTaker;
import dev.rowmill.internal.entry.Entries;
import dev.rowmill.internal.entry.EntryBlock;
import dev.rowmill.internal.entry.EntryIndex;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.Literals;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Vectors that hold one value in every cell. */
final class Constants {
  private Constants() {}

  /** An int or a long if it has no point and fits one, and else a decimal of just its digits. */
  static ScalarVector number(Kernels kernels, BigDecimal value) {
    int bits = value.unscaledValue().bitLength();
    if (value.scale() == 0 && bits < Long.SIZE) {
      return of(
          kernels, bits < Integer.SIZE ? ScalarType.INT : ScalarType.LONG, value.toPlainString());
    }
    return of(
        kernels,
        ScalarType.decimal(Math.max(value.precision(), value.scale() + 1), value.scale()),
        value.toPlainString());
  }

  static ScalarVector of(Kernels kernels, ScalarType type, String text) {
    if (type.kind().isNumber()
        && !type.kind().isReal()
        && type.precision() > ScalarType.LONG_DIGITS) {
      BigDecimal value = Literals.value(type, text).setScale(type.scale());
      return kernels.decimals(
          kernels.numbers(type, type.scale(), value.unscaledValue(), value.unscaledValue()),
          i -> value);
    }
    byte[] value = Literals.bytes(type, text);
    EntryBlock block = new EntryBlock();
    block.accept(0, value);
    EntryIndex entry = EntryIndex.ofWholeTable(List.of(block.take()));
    CensusTaker census = new CensusTaker(type);
    entry.forEach(census);
    int capacity = kernels.host().capacity();
    kernels.host().reserve(value.length);
    ScalarVector vector =
        Entries.newVector(
            census.type(), census.census(), Wording.of(census.census().alphabet()), capacity);
    entry.fill(new long[capacity], capacity, vector);
    return vector;
  }

  static ScalarVector nulls(Kernels kernels, ScalarType type) {
    ScalarVector vector =
        type.kind().hasLength()
            ? kernels.texts(type, 0, Wording.NONE)
            : type.kind().isReal() || type.kind() == Kind.UUID
                ? kernels.any(type)
                : kernels.numbers(type, type.heldScale(), BigInteger.ZERO, BigInteger.ZERO);
    return (ScalarVector) vector.withNulls(new byte[vector.capacity()]);
  }
}
