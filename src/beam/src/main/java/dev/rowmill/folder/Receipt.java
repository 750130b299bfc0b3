package dev.rowmill.folder;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a finished part holds.
 *
 * @param crc32c eight hexadecimal digits
 */
record Receipt(String name, long rows, long bytes, String crc32c) {
  private static final Pattern STAGED_NAME =
      Pattern.compile("(part-\\d+)\\.(\\d{1,18})\\.(\\d{1,18})\\.(\\p{XDigit}{8})\\.\\p{XDigit}+");

  /**
   * A staged part carries its receipt in its name: one rename gives both, one listing reads all.
   */
  String stagedName(String attempt) {
    return String.join(".", name, Long.toString(rows), Long.toString(bytes), crc32c, attempt);
  }

  static @Nullable Receipt ofStagedName(String name) {
    Matcher fields = STAGED_NAME.matcher(name);
    return fields.matches()
        ? new Receipt(
            fields.group(1),
            Long.parseLong(fields.group(2)),
            Long.parseLong(fields.group(3)),
            fields.group(4))
        : null;
  }
}
