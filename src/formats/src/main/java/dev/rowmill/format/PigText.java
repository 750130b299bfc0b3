package dev.rowmill.format;

import dev.rowmill.internal.delimited.Delimiters;

/**
 * The text of Pig's DataGenerator, which has no quoting. Bags and maps have control characters of
 * their own, as PigMix's loader expects.
 */
public record PigText(String separator, String nullText) implements Delimited {
  /** Pig text with Ctrl-A between fields, and nothing for a null. */
  public static final PigText DEFAULT = new PigText("\u0001");

  public PigText {
    Delimiters.check(separator, nullText, false);
  }

  public PigText(String separator) {
    this(separator, "");
  }

  @Override
  public String name() {
    return "pig";
  }
}
