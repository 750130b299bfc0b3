package dev.rowmill.internal.ddl;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.draft.DraftColumn;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Writes the keys of a column: what its constraints need, and beyond that what its name suggests.
 */
final class ValueGuesses {
  private static final String NULLS = "10%";
  private static final String FROM_NAME = "guessed from the name";
  private static final int FOLDERS = 12;
  private static final int SHORTEST = 8;
  private static final int LONGEST = 20;

  /**
   * Up to this length, strings that must differ are codes, which do so also where case does not
   * count.
   */
  private static final int LONGEST_CODE = 10;

  private static final int CODE_CHARACTERS = 36;

  /** The texts of these are cut only where that does no harm. */
  private static final Set<String> PROSE = Set.of("words", "faker");

  private ValueGuesses() {}

  static DraftColumn of(PlannedColumn column) {
    PlannedColumn.Source source = column.source;
    DraftColumn keys =
        column.isAlwaysNull
            ? plain(column.allowed)
            : source != null ? reference(column, source) : own(column);
    boolean follows = source != null && !source.leader().equals(column);
    return keys.withIf(
            !column.isRequired && !follows && !isTree(column),
            "nulls",
            column.isAlwaysNull ? "100%" : NULLS)
        .orElse(plain(column.allowed));
  }

  /** A column that names folders, of which there should not be one for each row. */
  static DraftColumn few(PlannedColumn column) {
    Allowed allowed = column.allowed;
    NameHints.Range range = rangeOf(column.name, allowed);
    long count =
        allowed.isRange()
            ? range.max().subtract(range.min()).longValue() + 1
            : distinctValues(allowed);
    return inside(column.name, allowed)
        .withIf(allowed.values == null && count > FOLDERS, "cardinality", FOLDERS)
        .guessed("a few values, since each gets a folder")
        .orElse(plain(allowed));
  }

  /** An element or a field, which takes no person and no null. */
  static DraftColumn inside(String name, Allowed allowed) {
    return allowed.isRange() && allowed.values == null ? range(name, allowed) : plain(allowed);
  }

  /** Any values that are allowed, from a domain with no repeats. */
  static DraftColumn plain(Allowed allowed) {
    if (allowed.nested != null) {
      return allowed.nested.copy();
    }
    DraftColumn keys = DraftColumn.ofType(allowed.type);
    if (allowed.values != null) {
      return keys.with(
          "values",
          allowed.listed().stream()
              .map(value -> allowed.type.kind().isNumber() ? (Object) new BigDecimal(value) : value)
              .toList());
    }
    if (allowed.isRange()) {
      return range("", allowed);
    }
    int longest = Math.max(allowed.minLength, Math.min(allowed.maxLength, LONGEST));
    return keys.withIf(
        allowed.type.kind().hasLength(),
        "length",
        DraftColumn.bounds(
            Math.max(
                allowed.minLength,
                Math.min(SHORTEST, (longest + 1) / 2 + longest / SHORTEST * SHORTEST)),
            longest));
  }

  /** How many rows can differ in a column. */
  static long distinctValues(Allowed allowed) {
    Kind kind = allowed.type.kind();
    if (allowed.values != null || kind == Kind.BOOLEAN) {
      return allowed.values == null ? 2 : allowed.listed().size();
    }
    if (allowed.regex != null) {
      return matching(allowed.regex);
    }
    if (allowed.isRange()) {
      return allowed
              .max
              .subtract(firstOfSequence(allowed))
              .divideToIntegralValue(stepOf(allowed))
              .min(BigDecimal.valueOf(Domain.WIDE))
              .longValue()
          + 1;
    }
    return (long) Math.min((double) Domain.WIDE, Math.pow(CODE_CHARACTERS, allowed.maxLength));
  }

  static BigDecimal firstOfSequence(Allowed allowed) {
    BigDecimal usual =
        allowed.type.kind().isNumber() ? BigDecimal.ONE : NameHints.rangeOf("", allowed.type).min();
    return allowed.hasMin || !allowed.holds(usual)
        ? (allowed.hasMin || allowed.min.signum() == 0
            ? allowed.min
            : allowed.max.min(BigDecimal.ZERO).subtract(usual.abs()).max(allowed.min))
        : usual;
  }

  /** Whether a column names an earlier row of its own table, or none. */
  static boolean isTree(PlannedColumn column) {
    return column.source != null
        && column.source.leader().equals(column)
        && column.source.parent().table.equals(column.table)
        && !column.isRequired
        && !column.isConstant;
  }

  /** A name of several words is no keyword, and needs no quotes. */
  static String inSql(PlannedColumn column) {
    return column.name.matches("[a-z]+(_[a-z0-9]+)+") && !column.name.startsWith("current_")
        ? column.name
        : '"' + column.name.replace("\"", "\"\"") + '"';
  }

  private static DraftColumn reference(PlannedColumn column, PlannedColumn.Source source) {
    PlannedColumn parent = source.parent();
    DraftColumn keys = DraftColumn.of("references", parent.table.name + "." + parent.name);
    long reach = column.isConstant ? 1 : column.reach;
    if (!source.leader().equals(column)) {
      return keys.with("follows", source.leader().name);
    }
    if (column.isDistinct) {
      // Only a sequence goes to each row of a parent whose column repeats.
      return keys.with(parent.isDistinct ? "unique" : "sequence", true);
    }
    return reach > 0 && reach < parent.table.rows
        ? keys.with(
                "distribution", DraftColumn.of("type", "hotspot", "keys", reach, "share", "100%"))
            .guessed(
                column.isConstant ? "always the first row" : "its type holds only the first keys")
        : keys.withIf(isTree(column), "tree", true);
  }

  private static DraftColumn own(PlannedColumn column) {
    Allowed allowed = column.allowed;
    if (column.isConstant && allowed.nested == null) {
      Object value =
          allowed.values != null
              ? allowed.listed().get(0)
              : allowed.isRange()
                  ? DraftColumn.point(allowed.type, firstOfSequence(allowed))
                  : switch (allowed.type.kind()) {
                    case BOOLEAN -> "true";
                    case UUID -> new UUID(0, 1).toString();
                    case BYTES -> "00";
                    default -> "A".repeat(Math.max(1, allowed.minLength));
                  };
      return DraftColumn.ofType(allowed.type).with("values", List.of(value));
    }
    boolean isListed = column.table.uniqueList.contains(column);
    if (allowed.regex != null && allowed.values == null) {
      return cut(
          DraftColumn.of("regex", allowed.regex).withIf(column.isDistinct, "unique", true),
          allowed,
          !column.isDistinct && !isListed);
    }
    if (column.isDistinct || isListed) {
      return differing(column, isListed);
    }
    if (allowed.values != null || allowed.nested != null) {
      return plain(allowed);
    }
    if (allowed.isRange()) {
      return column.below.isEmpty() && column.above.isEmpty()
          ? range(column.name, allowed)
          : bounded(column);
    }
    // A person's address is distinct by itself, and so is never cut.
    return hintOf(column)
        .filter(hint ->
            !hint.value().toString().matches("email|username")
                || allowed.maxLength >= 2 * hint.length())
        .map(hint ->
            cut(
                    DraftColumn.of(hint.key(), hint.value()),
                    allowed,
                    PROSE.contains(hint.key()) || hint.value().toString().endsWith("_name"))
                .guessed(FROM_NAME))
        .or(() -> address(column))
        .orElseGet(() -> plain(allowed));
  }

  /** One that differs in each row, by itself or with the others of the table's list. */
  private static DraftColumn differing(PlannedColumn column, boolean isListed) {
    Allowed allowed = column.allowed;
    if (allowed.isRange() && allowed.values == null) {
      BigDecimal first = firstOfSequence(allowed);
      DraftColumn keys =
          DraftColumn.ofType(allowed.type)
              .with("min", DraftColumn.point(allowed.type, first))
              .withIf(
                  allowed.type.kind().isReal() || allowed.type.kind() == Kind.DECIMAL,
                  "step",
                  stepOf(allowed));
      if (isListed) {
        // Beside the other columns' values, a few are enough; alone among small tables it needs
        // more.
        double others =
            column.table.uniqueList.stream()
                .filter(other -> other.source != null)
                .mapToDouble(other -> (double) requireNonNull(other.source).parent().table.rows)
                .reduce(1, (a, b) -> a * b);
        long count =
            Math.min(
                distinctValues(allowed),
                Math.max(1000, (long) (10.0 * (double) column.table.rows / Math.max(1, others))));
        return keys.with(
            "max",
            DraftColumn.point(
                allowed.type, first.add(stepOf(allowed).multiply(BigDecimal.valueOf(count - 1)))));
      }
      return keys.withIf(
              allowed.hasMax
                  || (allowed.type.kind().isInteger()
                      && allowed.max.compareTo(allowed.type.greatest()) < 0),
              "max",
              DraftColumn.point(allowed.type, allowed.max))
          .with("sequence", true);
    }
    boolean isCode =
        allowed.type.kind() == Kind.STRING
            && allowed.values == null
            && allowed.maxLength <= LONGEST_CODE;
    Optional<DraftColumn> person =
        isListed
            ? Optional.empty()
            : hintOf(column)
                .filter(hint ->
                    hint.value().toString().matches("email|username")
                        && allowed.maxLength >= 2 * hint.length())
                .map(hint -> DraftColumn.of(hint.key(), hint.value()).guessed(FROM_NAME));
    return person.orElseGet(() ->
        address(column)
            .orElseGet(() ->
                isCode
                    ? DraftColumn.of("regex", "[0-9A-Z]{" + allowed.maxLength + "}")
                    : plain(allowed))
            .withIf(!isListed, "unique", true));
  }

  /** An e-mail address for a column that is too short for a person's. */
  private static Optional<DraftColumn> address(PlannedColumn column) {
    return NameHints.textOf("", column.name)
        .filter(hint ->
            hint.value().equals("email")
                && column.allowed.type.kind() == Kind.STRING
                && column.allowed.values == null
                && column.allowed.maxLength >= 22
                && column.allowed.minLength <= 22)
        .map(hint -> DraftColumn.of("regex", "[a-z]{10}@example\\.com").guessed(FROM_NAME));
  }

  private static Optional<NameHints.Text> hintOf(PlannedColumn column) {
    Allowed allowed = column.allowed;
    return allowed.type.kind() != Kind.STRING || allowed.values != null
        ? Optional.empty()
        : NameHints.textOf(column.table.name, column.name)
            .filter(hint ->
                hint.length() <= allowed.maxLength
                    && (allowed.minLength <= 1
                        || (hint.key().matches("values|pattern")
                            && allowed.minLength == hint.length()
                            && hint.length() <= 5)));
  }

  private static DraftColumn cut(DraftColumn keys, Allowed allowed, boolean mayCut) {
    return keys.withIf(
        mayCut && allowed.maxLength <= Bounds.LIMIT, "max_length", allowed.maxLength);
  }

  private static DraftColumn range(String name, Allowed allowed) {
    NameHints.Range range = rangeOf(name, allowed);
    return DraftColumn.ofType(allowed.type)
        .with("min", DraftColumn.point(allowed.type, range.min()))
        .with("max", DraftColumn.point(allowed.type, range.max()))
        .guessed(allowed.hasMin && allowed.hasMax ? "" : "a guessed range");
  }

  /** The checks' own range if they give both ends; else the name's, as far as it is allowed. */
  private static NameHints.Range rangeOf(String name, Allowed allowed) {
    NameHints.Range hint = NameHints.rangeOf(name, allowed.type);
    BigDecimal width = hint.max().subtract(hint.min());
    BigDecimal min =
        allowed.hasMin && (allowed.hasMax || allowed.min.compareTo(hint.max()) >= 0)
            ? allowed.min
            : allowed.max.compareTo(hint.min()) <= 0
                ? allowed
                    .max
                    .subtract(width)
                    .max(
                        allowed.max.signum() > 0 && allowed.type.kind().isNumber()
                            ? BigDecimal.ZERO.max(allowed.min)
                            : allowed.min)
                : hint.min().max(allowed.min);
    return new NameHints.Range(
        hint.names(),
        min,
        allowed.hasMin && allowed.hasMax
            ? allowed.max
            : min.add(width)
                .min(
                    hint.max()
                        .max(min.add(min.compareTo(hint.max()) >= 0 ? width : BigDecimal.ZERO)))
                .min(allowed.max));
  }

  /**
   * A column between others of its row. Its own end lies a usual range beyond the farthest of
   * theirs.
   */
  private static DraftColumn bounded(PlannedColumn column) {
    Allowed allowed = column.allowed;
    boolean isAbove = !column.below.isEmpty();
    List<String> bounds = new ArrayList<>();
    for (PlannedColumn.Bound bound : isAbove ? column.below : column.above) {
      String gap =
          allowed.type.kind().hasClock() ? "INTERVAL 1 SECOND" : allowed.unit().toPlainString();
      bounds.add(inSql(bound.other()) + (!bound.isStrict() ? "" : (isAbove ? " + " : " - ") + gap));
    }
    if (isAbove ? allowed.hasMin : allowed.hasMax) {
      Object end = DraftColumn.point(allowed.type, isAbove ? allowed.min : allowed.max);
      bounds.add(
          allowed.type.kind().isTime()
              ? allowed.type.kind().word().toUpperCase(Locale.ROOT) + " '" + end + "'"
              : ((BigDecimal) end).toPlainString());
    }
    DraftColumn computed =
        DraftColumn.of(
            "expr",
            bounds.size() == 1
                ? bounds.get(0)
                : (isAbove ? "greatest(" : "least(") + String.join(", ", bounds) + ")");
    Object own =
        DraftColumn.point(allowed.type, farthest(column, isAbove, column.table.columns.size()));
    return DraftColumn.ofType(allowed.type)
        .with("min", isAbove ? computed : own)
        .with("max", isAbove ? own : computed);
  }

  /** The greatest value that a column gets, or the least. */
  private static BigDecimal farthest(PlannedColumn column, boolean isGreatest, int steps) {
    Allowed allowed = column.allowed;
    NameHints.Range own = rangeOf(column.name, allowed);
    BigDecimal beyond =
        BigDecimal.valueOf(
            allowed.type.kind().isNumber()
                ? 100
                : allowed.type.kind() == Kind.DATE ? 30 : 30 * ScalarType.SECONDS_PER_DAY);
    Stream<BigDecimal> others =
        (isGreatest ? column.below : column.above)
            .stream()
                .filter(unused -> steps > 0)
                .map(bound ->
                    farthest(bound.other(), isGreatest, steps - 1)
                        .add(isGreatest ? beyond : beyond.negate()));
    if (allowed.values != null
        || column.isDistinct
        || column.isConstant
        || column.table.uniqueList.contains(column)) {
      Stream<BigDecimal> all =
          allowed.values != null
              ? allowed.listed().stream().map(value -> Literals.value(allowed.type, value))
              : Stream.of(
                  firstOfSequence(allowed),
                  firstOfSequence(allowed)
                      .add(
                          stepOf(allowed)
                              .multiply(BigDecimal.valueOf(Math.max(1000, 10 * column.table.rows))))
                      .min(allowed.max));
      return all.reduce(isGreatest ? BigDecimal::max : BigDecimal::min).orElseThrow();
    }
    BigDecimal end =
        isGreatest
            ? others.reduce(own.max(), BigDecimal::max).min(allowed.max)
            : others.reduce(own.min(), BigDecimal::min).max(allowed.min);
    return end.setScale(
        allowed.unit().scale(), isGreatest ? RoundingMode.FLOOR : RoundingMode.CEILING);
  }

  private static BigDecimal stepOf(Allowed allowed) {
    return allowed.type.kind().isReal() ? BigDecimal.ONE : allowed.unit();
  }

  private static long matching(String regex) {
    try {
      return Domain.Matching.of(regex).cardinality();
    } catch (BadRequestException refused) {
      // The column then has only its type, and the spec says so.
      return Domain.WIDE;
    }
  }
}
