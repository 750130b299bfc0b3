package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.time.Days;
import dev.rowmill.internal.time.TimePart;
import dev.rowmill.internal.time.Zone;
import dev.rowmill.spec.Kind;

/** Writes dates and times by a pattern of strftime. */
final class PatternWriter extends SnippetWriter {
  private final TimeTexts texts;
  private final long[] values;
  private final boolean isDate;
  private final long[] eras;
  private final long[] times;
  private final long[] parts;

  PatternWriter(NumberVector vector, String pattern, Zone zone) {
    this(vector, TimeTexts.of(pattern, vector.type().kind(), zone));
  }

  private PatternWriter(NumberVector vector, TimeTexts texts) {
    super(vector, texts.lookups.stream().mapToInt(lookup -> lookup.snippets().length).sum());
    this.texts = texts;
    values = vector.unscaled();
    isDate = vector.type().kind() == Kind.DATE;
    eras = new long[values.length];
    times = isDate || !texts.zone.equals(Zone.UTC) ? new long[values.length] : values;
    parts = new long[values.length];
  }

  @Override
  public int maxBytes() {
    return texts.maxBytes;
  }

  @Override
  public TextProfile profile() {
    return TextProfile.of(texts.alphabet);
  }

  @Override
  public void prepare(int count) {
    if (isDate) {
      for (int i = 0; i < count; i++) {
        times[i] = values[i] * Days.MICROS;
      }
    } else if (!texts.zone.equals(Zone.UTC)) {
      toLocal(texts.zone, count);
    }
    int next = 0;
    for (TimeTexts.Lookup lookup : texts.lookups) {
      TimePart part = lookup.part();
      if (part != null) {
        part.fill(times, parts, count);
      }
      for (long[] table : lookup.snippets()) {
        Snippets.lookUp(table, part == null ? eras : parts, snippets[next++], count);
      }
    }
  }

  private void toLocal(Zone zone, int count) {
    for (int i = 0; i < count; i++) {
      int era = zone.eraAt(values[i]);
      eras[i] = era;
      times[i] = values[i] + zone.offsetIn(era);
    }
  }
}
