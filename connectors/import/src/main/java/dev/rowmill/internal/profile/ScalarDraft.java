package dev.rowmill.internal.profile;

import dev.rowmill.internal.draft.DraftColumn;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The keys of a scalar column: a list of its frequent values, and a description of the rest. */
record ScalarDraft(DuckDb db, Profile profile, Endings endings) {
  /** A key has room for this many times its rows. */
  private static final double GROWTH = 1000;

  /** {@code isColumn} is false for elements and fields, which have no order. */
  DraftColumn keys(boolean isColumn) {
    ScalarType type = profile.type();
    if (profile.sampled() == 0) {
      return DraftColumn.ofType(type)
          .withIf(profile.rows() > 0, "nulls", "100%")
          .guessed("it has no values to go by");
    }
    if (type.kind() == Kind.BOOLEAN) {
      return profile.withNulls(list(profile.frequent()));
    }
    if (isColumn && profile.isSorted()) {
      return profile.withNulls(sorted());
    }
    List<Profile.Frequent> listed =
        type.kind() == Kind.BYTES || type.kind() == Kind.UUID ? List.of() : profile.listed();
    double share = profile.shareOf(listed);
    if (share == 1 && isEvenRange(listed)) {
      return profile.withNulls(
          DraftColumn.ofType(type)
              .with("min", new BigDecimal(profile.min()))
              .with("max", new BigDecimal(profile.max())));
    }
    if (listed.isEmpty() || share == 1) {
      return profile.withNulls(listed.isEmpty() ? rest(listed) : list(listed));
    }
    return profile.withNulls(
        type.kind().isNumber() || type.kind().isTime()
            ? mixedNumbers(listed)
            : mixed(listed, rest(listed)));
  }

  /** Whether they are consecutive integers, each as frequent as the next but for chance. */
  private boolean isEvenRange(List<Profile.Frequent> all) {
    double mean = (double) profile.sampled() / all.size();
    return profile.type().kind().isInteger()
        && all.size() > 2
        && Long.parseLong(profile.max()) - Long.parseLong(profile.min()) == all.size() - 1
        && all.stream()
            .allMatch(value ->
                Math.abs((double) value.count() - mean)
                    < Math.min(0.08 * mean, 4 * Math.sqrt(mean)));
  }

  private DraftColumn mixed(List<Profile.Frequent> listed, DraftColumn rest) {
    double share = profile.shareOf(listed);
    return DraftColumn.of(
            "cases",
            List.of(
                DraftColumn.of(
                    "share",
                    DraftColumn.percent(share, share > 0.99 ? 7 : 4),
                    "then",
                    list(listed)),
                DraftColumn.of("else", rest)))
        .guessed("its frequent values, and the rest");
  }

  /**
   * The quantiles of the rest also give the listed numbers some rows, which the list then does
   * without. The quantiles must count those rows, or they would take them from the numbers nearby.
   */
  private DraftColumn mixedNumbers(List<Profile.Frequent> listed) {
    List<Long> lent = overlap(shapeWithout(listed), listed);
    NumberShape shape =
        new NumberShape(
            db,
            profile.type(),
            profile.sampleWith(lent),
            (double) profile.sampled() * (1 - profile.shareOf(listed)));
    List<Long> taken = overlap(shape, listed);
    return mixed(
        IntStream.range(0, listed.size())
            .mapToObj(i ->
                new Profile.Frequent(
                    listed.get(i).value(),
                    listed.get(i).count() - taken.get(i),
                    listed.get(i).rows()))
            .toList(),
        shape.keys(levels(shape, listed)));
  }

  /**
   * For each listed number, the rows of the sample that a shape of the rest gives it; never all.
   */
  private List<Long> overlap(NumberShape shape, List<Profile.Frequent> listed) {
    ToDoubleFunction<BigDecimal> shareOf = shape.shareOfValue(levels(shape, listed));
    double[] shares = numbers(listed).stream().mapToDouble(shareOf).toArray();
    double rows =
        (double) profile.sampled()
            * (1 - profile.shareOf(listed))
            / Math.max(0.5, 1 - DoubleStream.of(shares).sum());
    return IntStream.range(0, shares.length)
        .mapToObj(i -> Math.min(listed.get(i).count() - 1, Math.round(rows * shares[i])))
        .toList();
  }

  private OptionalLong levels(NumberShape shape, List<Profile.Frequent> listed) {
    return Cardinalities.toSee(
        Math.max(1, profile.distinct() - listed.size()),
        shape.seenAmong(
            (double) profile.filled() * (1 - profile.shareOf(listed)),
            numbers(listed),
            Cardinalities::chance));
  }

  private List<BigDecimal> numbers(List<Profile.Frequent> values) {
    return values.stream().map(value -> DataTypes.number(profile.type(), value.value())).toList();
  }

  /** Rows that all differ, where they would meet by chance, get a level each. */
  DraftColumn sorted() {
    NumberShape shape = shapeWithout(List.of());
    double rows = (double) profile.filled();
    DoubleUnaryOperator seen = shape.seenAmong(rows, List.of(), Cardinalities::chanceInOrder);
    boolean isCrowded =
        profile.isUnique()
            && seen.applyAsDouble(100 * rows) < (1 - 2 * Cardinalities.TOLERANCE) * rows;
    return shape
        .keys(
            isCrowded
                ? OptionalLong.of(profile.filled())
                : Cardinalities.toSee(profile.distinct(), seen))
        .with("sorted", true);
  }

  private NumberShape shapeWithout(List<Profile.Frequent> listed) {
    return new NumberShape(
        db,
        profile.type(),
        profile.sampleWithout(listed.size()),
        (double) profile.sampled() * (1 - profile.shareOf(listed)));
  }

  DraftColumn mapKeys() {
    boolean areAllListed =
        profile.sampled() > 0
            && profile.type().kind() != Kind.BYTES
            && profile.shareOf(profile.listed()) == 1;
    return profile.sampled() == 0
        ? DraftColumn.ofType(profile.type())
        : areAllListed ? list(profile.listed()) : rest(List.of());
  }

  /** A column that other tables can reference, at any scale. */
  DraftColumn key() {
    ScalarType type = profile.type();
    if (type.kind() == Kind.STRING) {
      return new TextShape(db, profile.sampleWithout(0), endings)
          .keys(GROWTH * (double) profile.filled(), false)
          .with("unique", true);
    }
    if (type.kind() == Kind.UUID) {
      return DraftColumn.ofType(type).with("unique", true);
    }
    BigDecimal min = DataTypes.number(type, profile.min());
    BigDecimal width = DataTypes.number(type, profile.max()).subtract(min);
    BigDecimal unit = BigDecimal.TEN.pow(Math.max(0, width.precision() - width.scale() - 3));
    BigDecimal first =
        min.abs().compareTo(BigDecimal.ONE) <= 0 || type.kind() == Kind.DATE
            ? min
            : min.divide(unit, 0, RoundingMode.DOWN).multiply(unit);
    BigDecimal step =
        width
            .divide(BigDecimal.valueOf(Math.max(1, profile.filled() - 1)), 0, RoundingMode.HALF_UP)
            .max(BigDecimal.ONE);
    BigDecimal last = first.add(width.divide(unit, 0, RoundingMode.DOWN).multiply(unit));
    if (!profile.isSorted() && step.doubleValue() > GROWTH) {
      return DraftColumn.ofType(type).with("min", first).with("max", last).with("unique", true);
    }
    boolean outgrowsInt =
        type.kind() == Kind.INT
            && first.doubleValue() + width.doubleValue() * 100 > Integer.MAX_VALUE;
    return DraftColumn.ofType(outgrowsInt ? ScalarType.LONG : type)
        .with("min", DraftColumn.point(type, first))
        .withIf(step.compareTo(BigDecimal.ONE) > 0, "step", step)
        .with("sequence", true);
  }

  private DraftColumn list(List<Profile.Frequent> values) {
    ScalarType type = profile.type();
    boolean isOrdered = type.kind().isNumber() || type.kind().isTime();
    List<Profile.Frequent> shown =
        !isOrdered
            ? values
            : values.stream()
                .sorted(Comparator.comparing(value -> DataTypes.number(type, value.value())))
                .toList();
    return DraftColumn.ofType(type)
        .with(
            "values",
            shown.stream()
                .map(value ->
                    isOrdered
                        ? DraftColumn.point(type, DataTypes.number(type, value.value()))
                        : type.kind() == Kind.BOOLEAN
                            ? (Object) Boolean.valueOf(value.value())
                            : value.value())
                .toList())
        .withIf(
            values.size() > 1,
            "weights",
            shown.stream()
                .map(value -> BigDecimal.valueOf(value.count()).round(new MathContext(3)))
                .toList());
  }

  private DraftColumn rest(List<Profile.Frequent> listed) {
    ScalarType type = profile.type();
    String values = profile.sampleWithout(listed.size());
    double rows = (double) profile.filled() * (1 - profile.shareOf(listed));
    long distinct = Math.max(1, profile.distinct() - listed.size());
    if (type.kind().isNumber() || type.kind().isTime()) {
      NumberShape shape = shapeWithout(listed);
      return shape.keys(
          Cardinalities.toSee(distinct, shape.seenAmong(rows, List.of(), Cardinalities::chance)));
    }
    OptionalLong cardinality =
        Cardinalities.toSee(distinct, count -> count * Cardinalities.chance(rows / count));
    // With a hundred times the room, few of the strings meet by chance.
    DraftColumn keys =
        type.kind() == Kind.STRING
            ? new TextShape(db, values, endings)
                .keys(
                    cardinality.isPresent() ? (double) cardinality.getAsLong() : 100 * rows,
                    cardinality.isEmpty())
            : type.kind() == Kind.UUID ? DraftColumn.ofType(type) : bytes(values);
    return keys.withIf(cardinality.isPresent(), "cardinality", cardinality.orElse(0));
  }

  private DraftColumn bytes(String values) {
    long[] lengths =
        db.counts(
            "SELECT min(octet_length(v)), max(octet_length(v)), round(avg(octet_length(v)))::BIGINT FROM "
                + values);
    long spread = Math.min(lengths[2] - lengths[0], lengths[1] - lengths[2]);
    return DraftColumn.ofType(profile.type())
        .with("length", DraftColumn.bounds(lengths[2] - spread, Math.max(1, lengths[2] + spread)));
  }
}
