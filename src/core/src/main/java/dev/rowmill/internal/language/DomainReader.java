package dev.rowmill.internal.language;

import dev.rowmill.internal.domain.FakedTexts;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.PatternSlots;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column that picks among the values of a domain: a type's, or those of a list, pattern,
 * regular expression or faker.
 */
final class DomainReader {
  private static final Bounds DEFAULT_LENGTH = new Bounds(12, 20);
  private static final long DEFAULT_FAKED = 10_000;

  private static final Pattern WHOLE = Pattern.compile("[-+]?(0|[1-9]\\d{0,37})");
  private static final Pattern REAL =
      Pattern.compile("[-+]?(0|[1-9]\\d*)?(\\.\\d+)?(?<=\\d)([eE][-+]?\\d{1,3})?");

  private final SpecMap column;

  private final DistributionReader choice;
  private final Optional<Long> numbered;
  private final boolean needsKeys;
  private final boolean needsNoRepeats;

  /**
   * Reads the column's flags.
   *
   * @param isKey whether the column is in its table's unique list, or holds a map's keys
   */
  DomainReader(SpecMap column, boolean isKey) {
    this.column = column;
    numbered = column.get("numbered", SpecValue::count);
    choice = new DistributionReader(column);
    needsKeys = isKey || !choice.isPlain();
    needsNoRepeats = numbered.isEmpty() && (isKey || choice.is("unique"));
  }

  static @Nullable Bounds bounds(SpecValue value) {
    if (!value.isMap()) {
      return new Bounds(value.smallCount(Bounds.LIMIT), value.smallCount(Bounds.LIMIT));
    }
    return bounds(new SpecMap(value, SpecKeys.BOUNDS));
  }

  static @Nullable Bounds bounds(SpecMap map) {
    Optional<Integer> min = map.require("min", least -> least.smallCount(Bounds.LIMIT));
    Optional<Integer> max = map.require("max", most -> most.smallCount(Bounds.LIMIT));
    return map.build(() -> new Bounds(min.orElseThrow(), max.orElseThrow())).orElse(null);
  }

  Optional<Values> ofType(ScalarType type) {
    if (type.kind().hasLength()) {
      return strings(type);
    }
    if (type.kind() == Kind.BOOLEAN) {
      return keyed(
          Optional.of(Domain.Range.of(type, BigDecimal.ZERO, BigDecimal.ONE, BigDecimal.ONE)),
          true);
    }
    if (type.kind() == Kind.UUID) {
      Optional<Long> cardinality = cardinality();
      return keyed(
          column.build(() -> new Domain.Uuids(cardinality.orElse(Domain.WIDE))),
          cardinality.isPresent());
    }
    if (type.kind().isReal() && column.flag("scattered")) {
      Optional<Long> cardinality = column.require("cardinality", SpecValue::count);
      return keyed(column.build(() -> new Domain.Reals(type, cardinality.orElseThrow())), true);
    }
    if (column.has("walk") || ParameterReader.hasComputed(column)) {
      choice.refuseOrders(column.has("walk") ? "walk" : "{expr: ...}");
      ParameterReader parameters = new ParameterReader(column, type);
      return column.has("walk") ? parameters.walk() : parameters.conditional();
    }
    int months = Units.monthsOfStep(column, type);
    RangeKeys keys = RangeKeys.read(column, type);
    // After a faulty min, no date is too early for a curve.
    Units units =
        Units.of(type, keys.min().isEmpty() && column.has("min") ? type.least() : keys.first());
    boolean sized = column.has("max") || column.has("cardinality");
    if (months > 0) {
      return choice
          .read(units, true, false)
          .flatMap(how ->
              column.build(() -> new Values.Keyed(keys.monthly(months, how.isSequence()), how)));
    }
    if (numbered.isPresent()) {
      return keyed(column.build(() -> keys.range(false)), true);
    }
    if (keys.min().isPresent() && keys.max().isPresent()) {
      // Wrong bounds are reported also where the distribution has a fault.
      Optional<Domain.Range> unused = column.build(() -> keys.range(false));
    }
    return choice.read(units, sized, false).flatMap(how -> column.build(() -> keys.values(how)));
  }

  Optional<Values> pattern() {
    Optional<String> pattern =
        column.get(
            "pattern",
            value -> column.isStored() ? value.text() : PatternSlots.checked(value.text()));
    Optional<Long> cardinality = cardinality();
    return keyed(
        column.build(() ->
            new Domain.Patterned(
                pattern.orElseThrow(),
                cardinality.orElse(PatternSlots.room(pattern.orElseThrow())))),
        true);
  }

  Optional<Values> regex() {
    Optional<Domain.Matching> all = column.get("regex", value -> Domain.Matching.of(value.text()));
    Optional<Long> cardinality = cardinality();
    return keyed(
        column.build(() ->
            cardinality
                .map(count -> new Domain.Matching(all.orElseThrow().regex(), count))
                .orElseGet(all::orElseThrow)),
        true);
  }

  Optional<Values> faker() {
    String locale = column.get("locale", SpecValue::text).orElse("en");
    long cardinality = cardinality().orElse(DEFAULT_FAKED);
    Optional<Domain.Faked> texts =
        column.get(
            "faker",
            method -> {
              Domain.Faked faked = new Domain.Faked(method.text().strip(), locale, cardinality);
              FakedTexts.check(faked);
              if (needsNoRepeats && !column.isStored()) {
                FakedTexts.checkCanBeNumbered(faked);
              }
              return faked;
            });
    if (needsNoRepeats && choice.is("unique")) {
      // The numbers count the rows, which keeps them short; the texts before them are in random
      // order.
      return choice
          .read(null, true, false)
          .map(unique ->
              new Values.Keyed(
                  new Domain.Numbered(texts.orElseThrow(), Domain.WIDE),
                  new Distribution.Sequence()));
    }
    return keyed(
        texts.map(faked -> needsNoRepeats ? new Domain.Numbered(faked, cardinality) : faked), true);
  }

  Optional<Values> listed(@Nullable ScalarType type) {
    Optional<Domain.Listed> listed =
        column.get(
            "values",
            list -> {
              List<SpecValue> values = list.list();
              if (values.stream().anyMatch(SpecValue::isNull)) {
                throw new BadRequestException(
                    "null is no value; use nulls, or put the word in quotes");
              }
              if (type != null && type.kind().isInteger() && !column.isStored()) {
                values.forEach(value -> Literals.refusePointForThousands(value.text()));
              }
              return new Domain.Listed(
                  type != null ? type : typeOf(values),
                  values.stream().map(SpecValue::text).toList());
            });
    if (!column.has("transitions")) {
      return keyed(listed, true);
    }
    choice.refuseBeside("transitions");
    return listed
        .flatMap(list -> column.get("transitions", steps -> TransitionsReader.read(steps, list)))
        .map(how -> new Values.Keyed(listed.orElseThrow(), how));
  }

  private Optional<Values> strings(ScalarType type) {
    Bounds length = column.get("length", DomainReader::bounds).orElse(DEFAULT_LENGTH);
    Optional<Long> cardinality = cardinality();
    if (cardinality.isEmpty() && numbered.isEmpty() && !needsKeys) {
      // A wide domain has far more long strings than short ones, and users expect the lengths to be
      // even.
      return column.build(() -> new Values.Fresh(type, length));
    }
    long size = cardinality.orElse(Math.min(Domain.WIDE, Domain.Strings.room(type, length)));
    return keyed(
        column.build(() -> new Domain.Strings(type, length, size)), cardinality.isPresent());
  }

  private Optional<Long> cardinality() {
    return column.get("cardinality", SpecValue::count);
  }

  private Optional<Values> keyed(Optional<? extends Domain> domain, boolean sized) {
    return choice
        .read(null, sized || column.has("cardinality") || numbered.isPresent(), false)
        .flatMap(how ->
            column.build(() ->
                new Values.Keyed(
                    numbered.isEmpty()
                        ? domain.orElseThrow()
                        : new Domain.Numbered(domain.orElseThrow(), numbered.get()),
                    how)));
  }

  /** The narrowest type that holds every value unchanged; in quotes, a value is a string. */
  private static ScalarType typeOf(List<SpecValue> values) {
    Predicate<String> all =
        pattern ->
            values.stream().allMatch(value -> value.isPlain() && value.text().matches(pattern));
    if (all.test("true|True|TRUE|false|False|FALSE")) {
      return ScalarType.BOOLEAN;
    }
    if (all.test(WHOLE.pattern())) {
      int bits =
          values.stream()
              .mapToInt(value -> new BigInteger(value.text()).bitLength())
              .max()
              .orElse(0);
      return bits < Integer.SIZE
          ? ScalarType.INT
          : bits < Long.SIZE ? ScalarType.LONG : ScalarType.decimal(ScalarType.MAX_PRECISION, 0);
    }
    if (all.test(REAL.pattern())) {
      return ScalarType.DOUBLE;
    }
    return all.test("\\d{4}-\\d\\d-\\d\\d")
        ? ScalarType.DATE
        : all.test("\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d.*)?")
            ? ScalarType.TIMESTAMP
            : ScalarType.STRING;
  }
}
