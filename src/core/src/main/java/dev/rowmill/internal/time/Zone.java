package dev.rowmill.internal.time;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Memo;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.spec.BadRequestException;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.threeten.bp.Instant;
import org.threeten.bp.ZoneId;
import org.threeten.bp.zone.ZoneOffsetTransition;
import org.threeten.bp.zone.ZoneRules;

/** A time zone as eras, in each of which its clocks are a fixed offset from UTC. Immutable. */
public final class Zone {
  private static final Pattern OFFSET = Pattern.compile("[-+](0\\d|1[0-4]):[0-5]\\d");
  private static final Memo<String, Zone> KNOWN = new Memo<>(Zone::read);

  /** The calendar repeats after 400 years, and from 2100 on so do all rules. */
  private static final long CYCLE = Days.CYCLE_DAYS * Days.MICROS;

  private static final long FIRST = LocalDate.of(1800, 1, 1).toEpochDay() * Days.MICROS;
  private static final long LAST = LocalDate.of(2500, 1, 1).toEpochDay() * Days.MICROS;
  private static final long NEVER = Long.MAX_VALUE / 2;

  /** Some 51 days. */
  private static final int BUCKET_BITS = 42;

  public static final Zone UTC = new Zone("UTC", new long[] {NEVER}, new long[] {0});

  private final String name;
  private final long[] ends;
  private final long[] offsets;

  /** The era at the start of each bucket of time. */
  private final int[] eras = new int[(int) ((LAST - FIRST) >> BUCKET_BITS) + 1];

  private Zone(String name, long[] ends, long[] offsets) {
    this.name = name;
    this.ends = ends;
    this.offsets = offsets;
    for (int bucket = 1, era = 0; bucket < eras.length; bucket++) {
      while (ends[era] <= FIRST + ((long) bucket << BUCKET_BITS)) {
        era++;
      }
      eras[bucket] = era;
    }
  }

  /** The zone of a name such as Europe/Berlin, in any case, or of an offset such as +05:30. */
  public static Zone of(String name) {
    return name.equalsIgnoreCase(UTC.name) ? UTC : KNOWN.get(name);
  }

  public String name() {
    return name;
  }

  public int eraCount() {
    return offsets.length;
  }

  public int eraAt(long micros) {
    long time = folded(micros);
    int era = eras[(int) (Math.max(0, time - FIRST) >> BUCKET_BITS)];
    // One step without a branch, since a bucket seldom has two changes and often one.
    era += (int) ((ends[era] - 1 - time) >>> 63);
    while (ends[era] <= time) {
      era++;
    }
    return era;
  }

  /** In microseconds. */
  public long offsetIn(int era) {
    return offsets[era];
  }

  public long nextChange(long micros) {
    return ends[eraAt(micros)] + (micros - folded(micros));
  }

  private static long folded(long micros) {
    return micros < LAST ? micros : LAST - CYCLE + (micros - LAST) % CYCLE;
  }

  private static Zone read(String given) {
    String name = OFFSET.matcher(given).matches() ? given : known(given);
    ZoneRules rules = ZoneId.of(name).getRules();
    LongStream.Builder ends = LongStream.builder();
    Instant start = Instant.ofEpochSecond(FIRST / 1_000_000);
    LongStream.Builder offsets =
        LongStream.builder().add(rules.getOffset(start).getTotalSeconds() * 1_000_000L);
    for (ZoneOffsetTransition change = rules.nextTransition(start);
        change != null;
        change =
            change.toEpochSecond() * 1_000_000 < LAST
                ? rules.nextTransition(change.getInstant())
                : null) {
      ends.add(change.toEpochSecond() * 1_000_000);
      offsets.add(change.getOffsetAfter().getTotalSeconds() * 1_000_000L);
    }
    return new Zone(name, ends.add(NEVER).build().toArray(), offsets.build().toArray());
  }

  private static String known(String given) {
    Set<String> names = new TreeSet<>(ZoneId.getAvailableZoneIds());
    return names.stream()
        .filter(given::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() ->
            new BadRequestException(
                "there is no time zone "
                    + Literals.quote(given)
                    + names.stream()
                        .filter(name ->
                            name.toLowerCase(Locale.ROOT)
                                .endsWith("/" + given.toLowerCase(Locale.ROOT).replace(' ', '_')))
                        .findFirst()
                        .or(() ->
                            Suggestions.nearest(given, names).filter(near -> near.contains("/")))
                        .map(name -> "; did you mean '" + name + "'?")
                        .orElse(
                            "; write a name such as America/New_York, or an offset such as +05:30")));
  }
}
