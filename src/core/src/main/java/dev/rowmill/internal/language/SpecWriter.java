package dev.rowmill.internal.language;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.bind.ValuesVisitor;
import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.distribution.DistributionType.Unit;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.PatternSlots;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Changes;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.Parameter;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.SortKey;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.TimeFormat;
import dev.rowmill.spec.Values;
import dev.rowmill.spec.View;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes a spec in the spec language, as a tree of maps, lists, texts, numbers and booleans. An
 * instance gathers the keys of one column.
 */
public final class SpecWriter implements ValuesVisitor<Map<String, Object>> {
  private final Map<String, Object> keys = new LinkedHashMap<>();

  private SpecWriter() {}

  public static Map<String, Object> tree(Spec spec) {
    Map<String, Object> tables = new LinkedHashMap<>();
    for (Table table : spec.tables()) {
      Object rows =
          table.growth() instanceof Growth.PerParent per
              ? new SpecWriter()
                  .put("per", per.parent())
                  .put("min", per.min())
                  .put("max", per.max())
                  .distribution(per.counts(), Units.NUMBERS)
              : table.rows();
      BigDecimal rate = table.rate();
      tables.put(
          table.name(),
          new SpecWriter()
              .unlessNull("rows", table.growth() instanceof Growth.Endless ? null : rows)
              .unlessNull("rate", rate == null ? null : rate(rate))
              .share("duplicates", table.duplicates())
              .unless("changes", changes(table.changes()), Map.of())
              .unless("fixed", table.growth() instanceof Growth.Fixed, false)
              .unless("unique", table.unique(), List.of())
              .unlessNull("where", table.where())
              .unless("partition_by", table.partitionBy(), List.of())
              .unless(
                  "order_by", table.orderBy().stream().map(SortKey::toString).toList(), List.of())
              .put("columns", columns(table.columns()))
              .keys);
    }
    View view = spec.view();
    return new SpecWriter()
        .put("seed", spec.seed())
        .unlessNull("start", Objects.toString(spec.start(), null))
        .unless("as_of", view.isChanges() ? 0L : view.last(), 0L)
        .unlessNull("batch", view.isChanges() ? view.first() + ":" + (view.last() + 1) : null)
        .unlessNull("envelope", view.isDebezium() ? "debezium" : null)
        .put("tables", tables)
        .keys;
  }

  private static Map<String, Object> changes(Changes changes) {
    return new SpecWriter()
        .share("insert", changes.insert())
        .share("update", changes.update())
        .share("delete", changes.delete())
        .unless("columns", changes.columns(), List.of())
        .keys;
  }

  private static Map<String, Object> columns(List<Column> columns) {
    Map<String, Object> named = new LinkedHashMap<>();
    columns.forEach(column ->
        named.put(column.name(), of(column).unless("hidden", column.hidden(), false).keys));
    return named;
  }

  private static SpecWriter of(Column column) {
    SpecWriter writer = new SpecWriter();
    writer.visit(column.values());
    TimeFormat format = column.format();
    if (format != null) {
      writer.unlessNull("format", format.pattern()).unlessNull("zone", format.zone());
    }
    writer.unless("suffix", column.suffix(), "").unless("max_length", column.maxLength(), 0);
    String sql = column.nullRateSql();
    return sql == null
        ? writer.share("nulls", column.nullRate())
        : writer.put("nulls", Map.of("expr", sql));
  }

  @Override
  public Map<String, Object> keyed(Values.Keyed keyed) {
    Distribution how = keyed.distribution();
    if (how instanceof Distribution.Transitions chain
        && keyed.domain() instanceof Domain.Listed list) {
      Map<String, Map<String, Object>> steps = new LinkedHashMap<>();
      for (Distribution.Transitions.Step step : chain.steps()) {
        steps
            .computeIfAbsent(list.values().get(step.from()), from -> new LinkedHashMap<>())
            .put(list.values().get(step.to()), number(step.weight()));
      }
      return type(list.type()).put("values", list.values()).put("transitions", steps).keys;
    }
    if (!(keyed.domain() instanceof Domain.Numbered numbered)) {
      return distribution(how, domain(keyed.domain(), how));
    }
    Units units = domain(numbered.texts(), new Distribution.Uniform());
    return numbered.texts() instanceof Domain.Faked
            && numbered.cardinality() == Domain.WIDE
            && how.isSequence()
        ? put("unique", true).keys
        : put("numbered", numbered.cardinality()).distribution(how, units);
  }

  @Override
  public Map<String, Object> reference(Values.Reference reference) {
    return put("references", reference.table() + "." + reference.column())
        .share("orphans", reference.orphans())
        .share("unused", reference.unused())
        .distribution(reference.distribution(), Units.NUMBERS);
  }

  @Override
  public Map<String, Object> file(Values.File file) {
    put("file", file.location());
    Optional.ofNullable(file.field()).ifPresent(field -> put("field", field));
    unlessNull("empty", file.isEmptyNull() ? "null" : null);
    return type(file.type()).distribution(file.distribution(), Units.NUMBERS);
  }

  @Override
  public Map<String, Object> mappingFile(Values.MappingFile file) {
    return put("mapping", file.location())
        .type(file.type())
        .put("cardinality", file.cardinality())
        .distribution(file.distribution(), Units.NUMBERS);
  }

  @Override
  public Map<String, Object> lines(Values.Lines lines) {
    return put("lines", lines.locations())
        .unless("separator", lines.separator(), "")
        .unless("csv", lines.isCsv(), false)
        .unless("header", lines.hasHeader(), false)
        .keys;
  }

  @Override
  public Map<String, Object> fresh(Values.Fresh fresh) {
    return type(fresh.type()).bounds("length", fresh.length()).keys;
  }

  @Override
  public Map<String, Object> prose(Values.Prose prose) {
    return bounds("words", prose.words())
        .unlessNull("file", prose.location())
        .unlessNull("field", prose.field())
        .keys;
  }

  @Override
  public Map<String, Object> person(Values.Person person) {
    return put("person", person.part().word())
        .unless("who", person.who(), "")
        .unlessNull("locale", person.locale())
        .keys;
  }

  @Override
  public Map<String, Object> template(Values.Template template) {
    return put("template", template.text()).keys;
  }

  @Override
  public Map<String, Object> after(Values.After after) {
    Units units = Units.ofOffsets(after.isDuration());
    Object zero = units.write(Unit.DISTANCE, BigDecimal.ZERO);
    return put("after", after.column())
        .unless("min", units.writeOffset(after.months().min(), after.min()), zero)
        .put("max", units.writeOffset(after.months().max(), after.max()))
        .unless("step", units.writeOffset(after.months().step(), after.step()), zero)
        .distribution(after.distribution(), units);
  }

  @Override
  public Map<String, Object> expression(Values.Expression expression) {
    return put("expr", expression.sql()).keys;
  }

  @Override
  public Map<String, Object> position() {
    return put("position", true).keys;
  }

  @Override
  public Map<String, Object> clock(Values.Clock clock) {
    put("clock", true);
    return clock.lateShare() == 0
        ? keys
        : put(
                "late",
                new SpecWriter()
                    .share("share", clock.lateShare())
                    .put(
                        "max",
                        Units.ofOffsets(true)
                            .write(
                                Unit.DISTANCE,
                                BigDecimal.valueOf(
                                    Timeline.micros(clock.lateMax()), ScalarType.TIMESTAMP_SCALE)))
                    .keys)
            .keys;
  }

  @Override
  public Map<String, Object> cases(Values.Cases cases) {
    Optional.ofNullable(cases.type()).ifPresent(this::type);
    List<Object> all = new ArrayList<>();
    for (Values.Cases.Case one : cases.cases()) {
      Column then = one.then();
      Double share = one.share();
      all.add(
          new SpecWriter()
              .unlessNull("when", one.when())
              .unlessNull(
                  "share",
                  share == null ? null : Units.NUMBERS.write(Unit.SHARE, Literals.shortest(share)))
              .put(
                  one.when() == null && share == null ? "else" : "then",
                  then == null
                      ? "null"
                      : of(then).unless("name", then.name(), Values.Cases.nameOf(all.size())).keys)
              .keys);
    }
    return put("cases", all).keys;
  }

  @Override
  public Map<String, Object> conditional(Values.Conditional conditional) {
    Map<String, Parameter> given = conditional.parameters();
    Units units = range(conditional.type(), conditional.step(), given);
    unless("step", conditional.stepMonths() + "mo", "0mo");
    Distribution.Calendar calendar = conditional.calendar();
    if (calendar != null) {
      return distribution(calendar, units);
    }
    SpecWriter map = new SpecWriter().put("type", conditional.distribution());
    for (DistributionType.Parameter parameter :
        DistributionType.named(conditional.distribution()).orElseThrow().parameters()) {
      map.parameter(parameter.key(), given, units, parameter.unit());
    }
    return unless("distribution", map.keys, Map.of("type", "uniform")).keys;
  }

  @Override
  public Map<String, Object> walk(Values.Walk walk) {
    Units units = range(walk.type(), walk.step(), walk.parameters());
    SpecWriter map = new SpecWriter();
    SpecKeys.WALK.forEach(key -> map.parameter(key, walk.parameters(), units, Unit.NUMBER));
    return put("walk", map.keys).keys;
  }

  @Override
  public Map<String, Object> collection(Values.Nested nested, ListVector.Form form) {
    put("type", form == ListVector.Form.LIST ? "array" : "map").bounds("size", nested.size());
    if (form != ListVector.Form.LIST) {
      put(
          "keys",
          nested instanceof Values.MapOf map
              ? of(map.key()).unless("name", map.key().name(), "keys").keys
              : "letters");
    }
    return put("of", of(nested.element()).unless("name", nested.element().name(), "of").keys).keys;
  }

  @Override
  public Map<String, Object> struct(Values.Struct struct) {
    return put("type", "struct").put("fields", columns(struct.fields())).keys;
  }

  /** Returns the units of a curve over the domain. */
  private Units domain(Domain domain, Distribution how) {
    if (domain instanceof Domain.Monthly range) {
      Units units = Units.of(range.type(), range.min());
      type(range.type())
          .put("min", units.write(Unit.POINT, range.min()))
          .put("max", units.write(Unit.POINT, range.max()))
          .put("step", range.months() + "mo")
          .unless("cardinality", range.cardinality(), range.steps() + 1);
      return units;
    }
    if (domain instanceof Domain.Ordered range && domain.type().kind() != Kind.BOOLEAN) {
      RangeKeys said = RangeKeys.fewestFor(range, how);
      Units units = Units.of(said.type(), said.first());
      type(said.type());
      said.min().ifPresent(min -> put("min", units.write(Unit.POINT, min)));
      said.max().ifPresent(max -> put("max", units.write(Unit.POINT, max)));
      said.step().ifPresent(step -> put("step", units.write(Unit.DISTANCE, step)));
      said.cardinality().ifPresent(count -> put("cardinality", count));
      return units;
    }
    if (domain instanceof Domain.Ordered truths) {
      type(domain.type())
          .unless(
              "values",
              truths.cardinality() > 1
                  ? List.of()
                  : List.of(truths.min().signum() > 0 ? "true" : "false"),
              List.of());
    } else if (domain instanceof Domain.Listed list) {
      type(domain.type()).put("values", list.values());
    } else if (domain instanceof Domain.Patterned texts) {
      put("pattern", texts.pattern())
          .unless("cardinality", texts.cardinality(), PatternSlots.room(texts.pattern()));
    } else if (domain instanceof Domain.Matching texts) {
      put("regex", texts.regex())
          .unless(
              "cardinality", texts.cardinality(), Domain.Matching.of(texts.regex()).cardinality());
    } else if (domain instanceof Domain.Faked faked) {
      put("faker", faked.method())
          .unless("locale", faked.locale(), "en")
          .put("cardinality", faked.cardinality());
    } else {
      type(domain.type())
          .unless("scattered", domain instanceof Domain.Reals, false)
          .put("cardinality", domain.cardinality());
      if (domain instanceof Domain.Strings strings) {
        bounds("length", strings.length());
      }
    }
    return Units.NUMBERS;
  }

  private Map<String, Object> distribution(Distribution how, Units units) {
    DistributionReader.flagsOf(how).forEach(flag -> put(flag, true));
    Distribution.Drawn drawn = how.draws().orElseGet(Distribution.Uniform::new);
    if (how instanceof Distribution.Follows follows) {
      put("follows", follows.column());
    } else if (how instanceof Distribution.Tree tree) {
      put("tree", true).unless("roots", tree.roots(), 1L).put("fanout", number(tree.fanout()));
    } else if (drawn instanceof Distribution.Calendar calendar) {
      put("distribution", CalendarKeys.write(calendar));
    } else if (drawn instanceof Distribution.Quantiles quantiles) {
      put("distribution", QuantileKeys.write(quantiles, units));
    } else if (drawn instanceof Distribution.Weighted weighted) {
      put("weights", weighted.weights().stream().map(SpecWriter::number).toList());
    } else if (drawn instanceof Distribution.WeightedByFile byFile) {
      put("weights", byFile.field());
    } else if (!(drawn instanceof Distribution.Uniform)) {
      DistributionType<?> type = DistributionType.of(drawn).orElseThrow();
      SpecWriter map = new SpecWriter().put("type", type.name());
      DistributionType.argumentsOf(drawn)
          .forEach((parameter, number) ->
              map.put(parameter.key(), units.write(parameter.unit(), number)));
      if (type.hasOrigin()) {
        map.unless(
            "origin",
            units.write(Unit.POINT, ((Distribution.Curve) drawn).origin()),
            units.write(Unit.POINT, units.origin()));
      }
      put("distribution", map.keys.size() == 1 ? type.name() : map.keys);
    }
    return keys;
  }

  private Units range(ScalarType type, BigDecimal step, Map<String, Parameter> parameters) {
    Units units = Units.of(type, BigDecimal.ZERO);
    type(type).unlessNull("step", step.signum() == 0 ? null : units.write(Unit.DISTANCE, step));
    SpecKeys.BOUNDS.forEach(key -> parameter(key, parameters, units, Unit.POINT));
    return units;
  }

  private void parameter(String key, Map<String, Parameter> parameters, Units units, Unit unit) {
    if (parameters.get(key) instanceof Parameter.Constant constant) {
      put(key, units.write(unit, constant.value()));
    } else if (parameters.get(key) instanceof Parameter.Computed computed) {
      put(key, Map.of("expr", computed.sql()));
    }
  }

  /** Three decimals alone would be refused, as a point that may group thousands. */
  private static Object rate(BigDecimal rate) {
    return Literals.mayGroupThousands(rate.toPlainString())
        ? rate.toPlainString() + "0"
        : Units.NUMBERS.write(Unit.NUMBER, rate);
  }

  static Object number(double value) {
    return Units.NUMBERS.write(Unit.NUMBER, Literals.shortest(value));
  }

  private SpecWriter unlessNull(String key, @Nullable Object value) {
    return value == null ? this : put(key, value);
  }

  private SpecWriter type(ScalarType type) {
    int usualScale = type.kind() == Kind.DECIMAL ? -1 : 0;
    return put("type", type.kind().word())
        .unless("precision", type.precision(), 0)
        .unless("scale", type.scale(), usualScale);
  }

  private SpecWriter bounds(String key, Bounds bounds) {
    return put(
        key,
        bounds.count() == 1
            ? bounds.min()
            : new SpecWriter().put("min", bounds.min()).put("max", bounds.max()).keys);
  }

  private SpecWriter share(String key, double share) {
    return share == 0 ? this : put(key, Units.NUMBERS.write(Unit.SHARE, Literals.shortest(share)));
  }

  private <T> SpecWriter unless(String key, T value, T usual) {
    return value.equals(usual) ? this : put(key, value);
  }

  private SpecWriter put(String key, Object value) {
    keys.put(key, value);
    return this;
  }
}
