package dev.rowmill.internal.language;

import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.time.Zone;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads and writes the keys of a calendar distribution. */
final class CalendarKeys {
  static final String TYPE = "calendar";
  static final List<String> KEYS =
      List.of("hours", "weekdays", "months", "growth", "peaks", "zone");

  private CalendarKeys() {}

  /** Null after a fault. */
  static Distribution.@Nullable Calendar read(SpecMap map) {
    List<Double> hours = weights(map, "hours");
    List<Double> weekdays = weights(map, "weekdays");
    List<Double> months = weights(map, "months");
    double growth = map.get("growth", CalendarKeys::growth).orElse(0.0);
    Map<LocalDate, Double> peaks =
        map.get("peaks", value -> peaks(new SpecMap(value))).orElse(Map.of());
    String zone = map.get("zone", CalendarKeys::zone).orElse(Zone.UTC.name());
    map.checkAllUsed("a calendar distribution");
    return map.build(() -> new Distribution.Calendar(hours, weekdays, months, growth, peaks, zone))
        .orElse(null);
  }

  static Map<String, Object> write(Distribution.Calendar calendar) {
    Map<String, Object> peaks = new TreeMap<>();
    calendar
        .peaks()
        .forEach((date, factor) -> peaks.put(date.toString(), SpecWriter.number(factor)));
    Map<String, Object> keys = new LinkedHashMap<>();
    keys.put("type", TYPE);
    keys.put("hours", calendar.hours().stream().map(SpecWriter::number).toList());
    keys.put("weekdays", calendar.weekdays().stream().map(SpecWriter::number).toList());
    keys.put("months", calendar.months().stream().map(SpecWriter::number).toList());
    keys.put(
        "growth",
        Units.NUMBERS.write(DistributionType.Unit.SHARE, Literals.shortest(calendar.growth())));
    keys.put("peaks", peaks);
    keys.put("zone", calendar.zone());
    keys.values().removeAll(List.of(List.of(), Map.of(), "0%", Zone.UTC.name()));
    return keys;
  }

  static String zone(SpecValue value) {
    return Zone.of(value.text().strip()).name();
  }

  private static List<Double> weights(SpecMap map, String key) {
    return map.get(
            key,
            list -> {
              List<Double> weights = list.list().stream().map(DistributionReader::weight).toList();
              Checks.totalWeight(weights.stream().mapToDouble(weight -> weight).sum());
              return weights;
            })
        .orElse(List.of());
  }

  /** Without the sign, 2 could mean twice as many, three times as many, or 2% more. */
  private static double growth(SpecValue value) {
    String text = value.text().strip();
    BigDecimal number = Literals.number(text.replaceFirst(" ?%$", ""));
    if (!text.endsWith("%") && number.abs().compareTo(BigDecimal.ONE) >= 0) {
      throw new BadRequestException(
          "expected a percentage for each year, such as 80% or -10%, but got " + text);
    }
    return (text.endsWith("%") ? number.movePointLeft(2) : number).doubleValue();
  }

  private static @Nullable Map<LocalDate, Double> peaks(SpecMap days) {
    Map<LocalDate, Double> peaks = new HashMap<>();
    for (String day : days.keys()) {
      days.get(
          day,
          factor -> {
            if (peaks.put(
                    LocalDate.ofEpochDay(Literals.value(ScalarType.DATE, day).longValue()),
                    factor.number().doubleValue())
                != null) {
              throw new BadRequestException("this day has two peaks");
            }
            return factor;
          });
    }
    return days.isBroken() ? null : peaks;
  }
}
