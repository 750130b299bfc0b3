package dev.rowmill.internal.expr;

import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.spec.Kind;
import java.util.List;

/** SQL's logic of true, false and null, and the masks of the rows for which something holds. */
final class Conditions {
  private Conditions() {}

  /** AND or OR: one operand with the deciding value decides, even if the other is null. */
  static Node logic(Calls calls, Node a, Node b, boolean deciding) {
    Node decided = either(calls, whereIs(calls, a, deciding), whereIs(calls, b, deciding));
    Node bothKnown = calls.masked(RowNumber.NODE, List.of(a, b));
    return truths(
        calls.nullOnlyWhere(
            bothKnown.isNullable() ? List.of(either(calls, decided, bothKnown)) : List.of()),
        decided,
        deciding);
  }

  static Node not(Calls calls, Node condition) {
    return truths(calls.nullOnlyWhere(List.of(condition)), whereIs(calls, condition, false), true);
  }

  static Node isNull(Calls calls, Node value, boolean negated) {
    return truths(calls.nullOnlyWhere(List.of()), value, negated);
  }

  /** A mask of the cells that are not null and have this value. */
  static Node whereIs(Calls calls, Node condition, boolean value) {
    long flip = value ? 0 : 1;
    return calls.mask(
        "is " + value,
        (frame, out) -> {
          long[] truths = frame.longs(condition);
          byte[] present = frame.vector(condition).present();
          return count -> {
            for (int i = 0; i < count; i++) {
              out[i] = (byte) (present[i] & -(truths[i] ^ flip));
            }
          };
        },
        Numbers.require(condition, kind -> kind == Kind.BOOLEAN, "a condition", "a boolean"));
  }

  static Node whereNull(Calls calls, Node value) {
    return calls.mask(
        "null",
        (frame, out) -> {
          byte[] present = frame.vector(value).present();
          return count -> {
            for (int i = 0; i < count; i++) {
              out[i] = (byte) ~present[i];
            }
          };
        },
        value);
  }

  private static Node either(Calls calls, Node a, Node b) {
    return calls.mask(
        "either",
        (frame, out) -> {
          byte[] hasA = frame.vector(a).present();
          byte[] hasB = frame.vector(b).present();
          return count -> {
            for (int i = 0; i < count; i++) {
              out[i] = (byte) (hasA[i] | hasB[i]);
            }
          };
        },
        a,
        b);
  }

  /** Booleans that have this value where a mask is present, and elsewhere the other. */
  private static Node truths(Calls calls, Node mask, boolean value) {
    long flip = value ? 0 : 1;
    return calls.truths(
        "present " + value,
        (frame, out) -> {
          byte[] present = frame.vector(mask).present();
          return count -> {
            for (int i = 0; i < count; i++) {
              out[i] = (present[i] & 1) ^ flip;
            }
          };
        },
        mask);
  }
}
