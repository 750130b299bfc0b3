package dev.rowmill.internal.draft;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column's keys, in the order in which they are written, and what is to be said of it. */
public final class DraftColumn {
  final Map<String, Object> keys = new LinkedHashMap<>();
  final Set<String> guesses = new LinkedHashSet<>();

  /** What the column is if its keys turn out to be refused; or null. */
  @Nullable DraftColumn fallback;

  boolean isAlone;

  /** Takes names and values in turn. */
  public static DraftColumn of(Object... keys) {
    DraftColumn column = new DraftColumn();
    for (int i = 0; i < keys.length; i += 2) {
      column.with((String) keys[i], keys[i + 1]);
    }
    return column;
  }

  public static DraftColumn ofType(ScalarType type) {
    return of(
        "type",
        type.kind() == Kind.DECIMAL
            ? "decimal(" + type.precision() + ", " + type.scale() + ")"
            : type.kind().word());
  }

  /** A number, date or time as a spec spells it. */
  public static Object point(ScalarType type, BigDecimal value) {
    return type.kind().isTime() ? Literals.show(type, value) : value;
  }

  /** A share as a percentage. */
  public static String percent(double share, int digits) {
    return BigDecimal.valueOf(100 * share)
            .round(new MathContext(digits))
            .stripTrailingZeros()
            .toPlainString()
        + "%";
  }

  /** A length or size. */
  public static Object bounds(long min, long max) {
    return min == max ? (Object) min : of("min", min, "max", max);
  }

  /** A value is a text, a number, a boolean, another column, or a list of those. */
  public DraftColumn with(String key, Object value) {
    keys.put(key, value);
    if (value instanceof DraftColumn inner) {
      guesses.addAll(inner.guesses);
    }
    return this;
  }

  public DraftColumn withIf(boolean holds, String key, Object value) {
    return holds ? with(key, value) : this;
  }

  public DraftColumn copy() {
    DraftColumn copy = new DraftColumn();
    copy.keys.putAll(keys);
    copy.guesses.addAll(guesses);
    return copy;
  }

  public boolean has(String key) {
    return keys.containsKey(key);
  }

  public DraftColumn guessed(String comment) {
    if (!comment.isEmpty()) {
      guesses.add(comment);
    }
    return this;
  }

  /** Notes that no other column and no key of a table reads this one, and that it reads none. */
  public DraftColumn alone() {
    isAlone = true;
    return this;
  }

  public DraftColumn orElse(DraftColumn plain) {
    fallback = plain;
    return this;
  }
}
