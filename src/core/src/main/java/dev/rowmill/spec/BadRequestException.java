package dev.rowmill.spec;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The request is wrong, and nothing was written. The message says where, and what is allowed. */
public class BadRequestException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public BadRequestException(String message) {
    super(message);
  }

  /**
   * The same fault, with its place in front.
   *
   * @hidden
   */
  public BadRequestException in(String place) {
    return new BadRequestException(place + ": " + getMessage());
  }

  /**
   * Not API.
   *
   * @hidden
   */
  public static void checkRange(String name, long value, long min, long max) {
    if (value < min || value > max) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT, "%s must be from %,d to %,d, but is %,d", name, min, max, value));
    }
  }

  static void checkShare(String name, double share) {
    if (!(share >= 0 && share <= 1)) {
      throw new BadRequestException(name + " must be from 0 to 1, but is " + share);
    }
  }

  static void checkDistinct(String kind, List<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw new BadRequestException("there is more than one " + kind + " named '" + name + "'");
      }
    }
  }
}
