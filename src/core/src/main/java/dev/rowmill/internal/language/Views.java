package dev.rowmill.internal.language;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.View;
import java.util.stream.Stream;

/** Reads the words for a {@link View}, which a spec and the flags share. */
public final class Views {
  private Views() {}

  public static View asOf(String text) {
    return View.asOf(number(text));
  }

  /** One batch, or FROM:TO. */
  public static View batches(String text) {
    String[] ends = text.split(":", -1);
    if (ends.length > 2 || Stream.of(ends).anyMatch(String::isBlank)) {
      throw new BadRequestException(
          "expected a batch or FROM:TO, as in 3 or 1:8, but got " + Literals.quote(text));
    }
    return ends.length == 1
        ? View.batch(number(text))
        : View.batches(number(ends[0]), number(ends[1]));
  }

  private static int number(String text) {
    long number = Quantities.parseCount(text.strip());
    // The end of a range may lie just past the last batch.
    Checks.range("a batch", number == View.MAX_BATCH + 1 ? 0 : number, 0, View.MAX_BATCH);
    return (int) number;
  }
}
