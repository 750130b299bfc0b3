package dev.rowmill.internal.write;

import dev.rowmill.format.Format;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Quantities;
import dev.rowmill.spec.Selection;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Chooses the scale at which a spec's tables take a given size on disk. */
public final class Sizing {
  private static final int MAX_ROUNDS = 8;
  private static final double CLOSE_ENOUGH = 0.015;
  private static final double TOLERANCE = 0.05;

  private final Format format;
  private final ToIntFunction<Selection> files;

  /** {@code files} says into how many a selection would be cut. */
  public Sizing(Format format, ToIntFunction<Selection> files) {
    this.format = format;
    this.files = files;
  }

  /**
   * The scale for these tables of a spec. Keys grow longer with their parents, and dictionaries pay
   * more in larger files, so it measures again until it is close.
   *
   * @param atScale the tables at a scale, or a refusal if the spec does not hold there
   */
  public BigDecimal scaleFor(
      long bytes, Function<BigDecimal, List<Selection>> atScale, Predicate<Selection> isScaled) {
    BigDecimal scale = BigDecimal.ONE;
    List<Selection> tables = atScale.apply(scale);
    double fixed = bytes(tables.stream().filter(isScaled.negate()), true);
    if (tables.stream().noneMatch(isScaled.and(table -> table.rows().count() > 0))) {
      throw new BadRequestException("no table that is written has rows that a scale would change");
    }
    for (int round = 0; ; round++) {
      // The first guess needs no whole blocks.
      double scaled = bytes(tables.stream().filter(isScaled), round > 0);
      double error = Math.abs((fixed + scaled) / bytes - 1);
      if (round > 0 && (error < CLOSE_ENOUGH || (round == MAX_ROUNDS && error < TOLERANCE))) {
        return scale;
      }
      if (round == MAX_ROUNDS || fixed >= bytes * (1 + TOLERANCE)) {
        throw new BadRequestException(
            "no row count gives a size within 5% of "
                + Quantities.formatBytes((double) bytes)
                + "; the nearest is about "
                + Quantities.formatBytes(fixed >= bytes ? fixed : fixed + scaled));
      }
      scale =
          scale.multiply(new BigDecimal(Math.max(1, bytes - fixed) / scaled), new MathContext(6));
      tables = atScale.apply(scale);
    }
  }

  private double bytes(Stream<Selection> tables, boolean exactly) {
    double[] sizes =
        tables.toList().parallelStream()
            .mapToDouble(
                table ->
                    exactly
                        ? SizeEstimate.bytes(table, format, files.applyAsInt(table))
                        : SizeEstimate.rowBytes(table, format) * table.rows().count())
            .toArray();
    // In their order, since a parallel sum could round otherwise from run to run.
    return Arrays.stream(sizes).sum();
  }
}
