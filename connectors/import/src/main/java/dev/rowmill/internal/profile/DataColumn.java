package dev.rowmill.internal.profile;

import dev.rowmill.spec.Kind;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** A scalar column of a table, as it was measured. */
record DataColumn(DataTable table, String name, Profile profile) {
  private static final Pattern LIKE_A_KEY =
      Pattern.compile(
          "(?i)(.*[_ -])?(id|key|no|nr|number|code|sku|uuid)|.*key|.*(?-i:[a-z](Id|ID))");

  /** Whether it tells the rows apart. */
  boolean isUnique() {
    Kind kind = profile.type().kind();
    return profile.isUnique()
        && profile.filled() == profile.rows()
        && profile.rows() > 1
        && (isWhole() || kind == Kind.STRING || kind == Kind.UUID || kind == Kind.DATE);
  }

  /**
   * Numbers can all differ by chance, so they need a sign of being meant to. Texts of several words
   * are no key either.
   */
  boolean looksLikeKey() {
    boolean isFirst = table.types().keySet().iterator().next().equals(name);
    return isUnique()
        && (hasKeyName()
            || (isDense() && profile.rows() >= Profile.FEWEST_ROWS)
            || (isFirst && profile.type().kind() != Kind.DATE)
            || (profile.rows() >= Profile.FEWEST_ROWS
                && !isWhole()
                && profile.type().kind() != Kind.DATE
                && profile.frequent().stream().noneMatch(value -> value.value().contains(" "))));
  }

  boolean hasKeyName() {
    return LIKE_A_KEY.matcher(name).matches();
  }

  boolean isWhole() {
    return profile.type().kind().isInteger()
        || (profile.type().kind() == Kind.DECIMAL && profile.type().scale() == 0);
  }

  private boolean isDense() {
    return !profile.min().isEmpty()
        && new BigDecimal(profile.max())
                .subtract(new BigDecimal(profile.min()))
                .compareTo(BigDecimal.valueOf(profile.rows() - 1))
            == 0;
  }

  String path() {
    return table.name() + "." + name;
  }
}
