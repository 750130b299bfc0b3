package dev.rowmill.internal.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A value in a spec file. Its readers throw {@link BadRequestException}, which {@link SpecMap}
 * gives its place.
 *
 * @param path of the table or column that it belongs to
 * @param depth counts aliases written out, so that one which holds itself ends
 */
record SpecValue(Node node, String path, int depth, Faults faults) {
  private static final Pattern SHARE = Pattern.compile("(.*?) ?(%?)");

  SpecValue {
    faults.countValues(YamlFile.line(node.getStartMark()), 1);
    if (depth > YamlFile.MAX_DEPTH && !faults.isStored()) {
      throw faults.fatal(
          YamlFile.line(node.getStartMark()),
          "",
          "with its aliases written out, the spec nests more than "
              + YamlFile.MAX_DEPTH
              + " levels deep");
    }
  }

  SpecValue child(Node inner) {
    return new SpecValue(inner, path, depth + 1, faults);
  }

  /** This value as the table or column of that name. */
  SpecValue named(String name) {
    return new SpecValue(node, path.isEmpty() ? name : path + "." + name, depth, faults);
  }

  int line() {
    return YamlFile.line(node.getStartMark());
  }

  boolean isMap() {
    return node instanceof MappingNode;
  }

  /** Whether it is {expr: ...}, which stands for a value from the row. */
  boolean isComputed() {
    return isMap() && new SpecMap(this).has("expr");
  }

  /** The SQL of {expr: ...}; null after a fault. */
  @Nullable String sql() {
    SpecMap map = new SpecMap(this, List.of("expr"));
    return map.require("expr", SpecValue::text).filter(sql -> !map.isBroken()).orElse(null);
  }

  boolean isNull() {
    return node instanceof ScalarNode scalar
        && scalar.isPlain()
        && scalar.getValue().matches("null|Null|NULL|~");
  }

  /** Whether a key has no value at all. */
  boolean isBlank() {
    return node instanceof ScalarNode scalar && scalar.getValue().isEmpty();
  }

  boolean isList() {
    return node instanceof SequenceNode;
  }

  /** Whether it is a text without quotes, which YAML may read as a number or the like. */
  boolean isPlain() {
    return node instanceof ScalarNode scalar && scalar.isPlain();
  }

  boolean isWord(String word) {
    return node instanceof ScalarNode && word().equals(word);
  }

  List<SpecValue> list() {
    if (!(node instanceof SequenceNode sequence)) {
      throw new BadRequestException("expected a list, as in [a, b]");
    }
    return sequence.getValue().stream().map(this::child).toList();
  }

  String text() {
    if (isComputed()) {
      throw new BadRequestException(
          "this cannot come from the row; {expr: ...} can be nulls, or the min, max or a curve's parameter of a column with a type of number or time, as in {type: timestamp, min: {expr: placed}, max: {expr: placed + INTERVAL (days) DAY}}");
    }
    if (!(node instanceof ScalarNode scalar)) {
      throw new BadRequestException(
          "expected one value, but got a "
              + (isMap() ? "map; text that starts with { needs quotes" : "list"));
    }
    if (scalar.isPlain() && scalar.getValue().isEmpty()) {
      throw new BadRequestException("the value is missing; text that starts with # needs quotes");
    }
    if (!UTF_8.newEncoder().canEncode(scalar.getValue())) {
      throw new BadRequestException("the text holds half of a surrogate pair");
    }
    return scalar.getValue();
  }

  /** The text in lower case. */
  String word() {
    return text().strip().toLowerCase(Locale.ROOT);
  }

  boolean truth() {
    return Literals.truth(text());
  }

  long count() {
    // A count has no decimals, so commas between threes of digits can only group them.
    return Quantities.parseCount(
        text().matches("[1-9]\\d{0,2}(,\\d{3})+") ? text().replace(",", "") : text());
  }

  int smallCount(long most) {
    Checks.range("it", count(), 0, most);
    return (int) count();
  }

  /** A number, which may end in K, M, B or T as a count does. */
  BigDecimal number() {
    Matcher scaled = Pattern.compile("(.*\\d) ?([kKMBT])").matcher(text().strip());
    return scaled.matches()
        ? Literals.number(scaled.group(1))
            .multiply(BigDecimal.valueOf(Quantities.parseCount("1" + scaled.group(2))))
        : Literals.number(text());
  }

  /** A value of a type that has an order, as a number. */
  BigDecimal valueOf(ScalarType type) {
    if (type.kind().isInteger()) {
      Literals.refusePointForThousands(text());
    }
    return type.kind().isNumber()
        ? Literals.check(type, number(), Literals.quote(text()))
        : Literals.value(type, text());
  }

  /** Whether it has a year or a clock in it, and so is no number or duration. */
  boolean isDate() {
    return text()
        .strip()
        .matches(
            "\\d\\d?:\\d\\d.*|\\d{4}([-/.])\\d\\d?\\1.*|.+[-/. a-zA-Z]\\d\\d?,?[-/. ]\\d{4}\\b.*|.*[a-zA-Z]{3}[- ]\\d{4}\\b.*");
  }

  /** Whether it is a duration rather than a number. */
  boolean hasUnit() {
    return text().strip().matches("[-+]?(P\\w+|[\\d.]+ ?(?![eE][-+]?\\d|[kKMBT]$)[a-zA-Zµ].*)");
  }

  /** 7% or 0.07. Without the sign, 1 could mean all or a hundredth. */
  double share() {
    Matcher parts = SHARE.matcher(text().strip());
    BigDecimal number = Literals.number(parts.matches() ? parts.group(1) : text());
    boolean percent = text().strip().endsWith("%");
    if (!percent && number.compareTo(BigDecimal.ONE) >= 0) {
      throw new BadRequestException(
          "expected a percentage or a fraction below 1, but got "
              + text()
              + "; did you mean "
              + text()
              + "%"
              + (number.compareTo(BigDecimal.ONE) == 0 ? " or 100%?" : "?"));
    }
    double share = (percent ? number.movePointLeft(2) : number).doubleValue();
    if (share < 0 || share > 1) {
      throw new BadRequestException("expected from 0% to 100%, but got " + text());
    }
    return share;
  }
}
