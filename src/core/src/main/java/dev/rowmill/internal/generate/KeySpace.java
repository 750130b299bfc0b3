package dev.rowmill.internal.generate;

import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a column chooses among.
 *
 * @param parent the table of a reference
 * @param size the domain's cardinality, or the parent's rows
 * @param used how many of those can be chosen
 */
record KeySpace(@Nullable Table parent, Domain.@Nullable Range range, long size, long used) {
  static KeySpace of(Spec spec, Values.Chosen values) {
    if (values instanceof Values.Keyed keyed) {
      Domain domain = keyed.domain();
      return new KeySpace(
          null,
          domain instanceof Domain.Range range ? range : null,
          domain.cardinality(),
          domain.cardinality());
    }
    Values.Reference reference = (Values.Reference) values;
    Table parent = spec.table(reference.table());
    long unused =
        BigDecimal.valueOf(parent.rows())
            .multiply(BigDecimal.valueOf(reference.unused()))
            .setScale(0, RoundingMode.HALF_UP)
            .longValue();
    // A small scale must not round the last used parent away.
    return new KeySpace(
        parent,
        null,
        parent.rows(),
        Math.max(reference.unused() < 1 ? Math.min(1, parent.rows()) : 0, parent.rows() - unused));
  }

  /** As a message counts them. */
  String inWords() {
    return String.format(Locale.ROOT, parent == null ? "%,d values" : "%,d parent rows", used);
  }
}
