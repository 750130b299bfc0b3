package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.entry.Entries;
import dev.rowmill.internal.entry.EntryIndex;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.mapping.ListTable;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Nodes that hold one value in every cell. */
final class Constants {
  private Constants() {}

  /** An int or a long if it has no point and fits one, and else a decimal of just its digits. */
  static Node number(Calls calls, BigDecimal value) {
    int bits = value.unscaledValue().bitLength();
    if (value.scale() == 0 && bits < Long.SIZE) {
      return of(
          calls, bits < Integer.SIZE ? ScalarType.INT : ScalarType.LONG, value.toPlainString());
    }
    return of(
        calls,
        ScalarType.decimal(Math.max(value.precision(), value.scale() + 1), value.scale()),
        value.toPlainString());
  }

  static Node of(Calls calls, ScalarType type, String text) {
    EntryIndex entry = new ListTable("", new Domain.Listed(type, List.of(text))).build();
    ScalarVector shape = Entries.shapeOf(type, entry, null);
    if (type.precision() > ScalarType.LONG_DIGITS) {
      BigInteger unscaled = Literals.value(type, text).setScale(type.scale()).unscaledValue();
      shape = Calls.numbers(type, type.scale(), unscaled, unscaled);
    }
    return calls.loop(
        "constant " + text,
        shape,
        Traits.SORTED,
        (frame, out) -> {
          entry.fill(new long[out.capacity()], out.capacity(), out);
          return null;
        });
  }

  static Node nulls(Calls calls, ScalarType type) {
    ScalarVector shape =
        type.kind().hasLength()
            ? Calls.texts(type, 0, TextProfile.NONE)
            : type.kind().isReal() || type.kind() == Kind.UUID
                ? Calls.any(type)
                : Calls.numbers(type, type.heldScale(), BigInteger.ZERO, BigInteger.ZERO);
    return calls.once(
        List.of(type),
        () -> new Call(shape.withNulls(new byte[0]), Traits.NONE, List.of(), (frame, out) -> null));
  }
}
