package dev.rowmill.internal.literal;

import dev.rowmill.spec.BadRequestException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** The checks that refuse a request in the same words wherever they are made. */
public final class Checks {
  private Checks() {}

  public static void range(String name, long value, long min, long max) {
    if (value < min || value > max) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT, "%s must be from %,d to %,d, but is %,d", name, min, max, value));
    }
  }

  public static void share(String name, double share) {
    if (!(share >= 0 && share <= 1)) {
      throw new BadRequestException(name + " must be from 0 to 1, but is " + share);
    }
  }

  public static void distinct(String kind, List<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw new BadRequestException("there is more than one " + kind + " named '" + name + "'");
      }
    }
  }

  public static void weight(double weight) {
    if (!(weight >= 0)) {
      throw new BadRequestException("a weight cannot be negative");
    }
  }

  public static void totalWeight(double total) {
    if (!(total > 0 && Double.isFinite(total))) {
      throw new BadRequestException("the weights must add up to more than 0 and less than 1e308");
    }
  }

  /**
   * Has any refusal name the key of the spec that it is about. One of a subclass has its own place.
   */
  public static <T> T under(String key, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (BadRequestException e) {
      throw e.getClass() != BadRequestException.class ? e : in(e, key);
    }
  }

  /** A refusal with its place in front. */
  public static BadRequestException in(BadRequestException refusal, String place) {
    return new BadRequestException(place + ": " + refusal.getMessage());
  }
}
