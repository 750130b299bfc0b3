package dev.rowmill.internal.ddl;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.draft.DraftColumn;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that a column's type and checks allow. Checks narrow it. */
final class Allowed {
  private static final BigDecimal CENT = new BigDecimal("0.01");
  static final int ANY_LENGTH = Integer.MAX_VALUE;

  final ScalarType type;

  /** For numbers and times, both included. */
  BigDecimal min = BigDecimal.ZERO;

  BigDecimal max = BigDecimal.ZERO;

  /** Whether a check, and not the type, has set that end. */
  boolean hasMin;

  boolean hasMax;

  int minLength;
  int maxLength = ANY_LENGTH;

  /** All that there are, as text; or null. */
  @Nullable List<String> values;

  /** What the strings must match; or null. */
  @Nullable String regex;

  /** The keys of a column that is no scalar; or null. */
  @Nullable DraftColumn nested;

  Allowed(ScalarType type) {
    this.type = type;
    if (isRange()) {
      min = type.least();
      max = type.greatest();
    }
  }

  boolean isRange() {
    return type.kind().isNumber() || type.kind().isTime();
  }

  /** The least difference that a strict comparison is given. */
  BigDecimal unit() {
    return type.kind().isReal()
        ? CENT
        : BigDecimal.ONE.movePointLeft(type.kind().hasClock() ? 0 : type.scale());
  }

  void atLeast(BigDecimal bound, boolean isStrict) {
    BigDecimal least =
        onGrid(bound, isStrict ? RoundingMode.FLOOR : RoundingMode.CEILING)
            .add(isStrict ? unit() : BigDecimal.ZERO);
    hasMin |= least.compareTo(min) > 0;
    min = min.max(least);
  }

  void atMost(BigDecimal bound, boolean isStrict) {
    BigDecimal greatest =
        onGrid(bound, isStrict ? RoundingMode.CEILING : RoundingMode.FLOOR)
            .subtract(isStrict ? unit() : BigDecimal.ZERO);
    hasMax |= greatest.compareTo(max) < 0;
    max = max.min(greatest);
  }

  void keepOnly(List<String> others) {
    values =
        values == null
            ? others.stream().distinct().toList()
            : values.stream().filter(others::contains).toList();
  }

  /** Those of the list that the bounds and lengths leave. */
  List<String> listed() {
    return requireNonNull(values).stream()
        .filter(value ->
            isRange()
                ? holds(Literals.value(type, value))
                : value.length() >= minLength && value.length() <= maxLength)
        .toList();
  }

  boolean isEmpty() {
    return values != null ? listed().isEmpty() : min.compareTo(max) > 0 || minLength > maxLength;
  }

  boolean holds(BigDecimal value) {
    return value.compareTo(min) >= 0 && value.compareTo(max) <= 0;
  }

  Allowed copy() {
    Allowed copy = new Allowed(type);
    copy.min = min;
    copy.max = max;
    copy.hasMin = hasMin;
    copy.hasMax = hasMax;
    copy.minLength = minLength;
    copy.maxLength = maxLength;
    copy.values = values;
    copy.regex = regex;
    copy.nested = nested;
    return copy;
  }

  private BigDecimal onGrid(BigDecimal bound, RoundingMode rounding) {
    return type.kind().isReal() ? bound : bound.setScale(unit().scale(), rounding);
  }
}
