package dev.rowmill.spec;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How delimited text and JSON write a date or time. Typed formats keep the type.
 *
 * @param pattern one of strftime, {@link #EPOCH} or {@link #EPOCH_MS}; or null, for ISO 8601
 * @param zone in which a timestamp is shown; or null, for UTC
 */
public record TimeFormat(@Nullable String pattern, @Nullable String zone) implements Serializable {
  public static final String EPOCH = "epoch";
  public static final String EPOCH_MS = "epoch_ms";

  /** Whether it writes a count from 1970. */
  public boolean isNumber() {
    return EPOCH.equals(pattern) || EPOCH_MS.equals(pattern);
  }
}
