package dev.rowmill.internal.write;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.input.Parallel;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.spec.BadRequestException;
import java.math.BigDecimal;
import java.math.MathContext;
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

  private final FormatSettings format;
  private final ToIntFunction<TableSlice> files;

  /** {@code files} says into how many a slice would be cut. */
  public Sizing(FormatSettings format, ToIntFunction<TableSlice> files) {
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
      long bytes, Function<BigDecimal, List<TableSlice>> atScale, Predicate<TableSlice> isScaled) {
    BigDecimal scale = BigDecimal.ONE;
    List<TableSlice> tables = atScale.apply(scale);
    double fixed = bytes(tables.stream().filter(isScaled.negate()), true);
    if (tables.stream().noneMatch(isScaled.and(table -> table.rows().count() > 0))) {
      throw new BadRequestException("no table that is written has rows that a scale would change");
    }
    for (int round = 0; ; round++) {
      if (round > 0 && SizeEstimate.rows(tables.stream().filter(isScaled).toList()) == 0) {
        throw new BadRequestException(
            "where leaves out nearly all rows, so --size cannot choose their number; give --scale");
      }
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

  private double bytes(Stream<TableSlice> tables, boolean exactly) {
    List<TableSlice> all = tables.toList();
    return Parallel.map(
            all.size(),
            i ->
                exactly
                    ? ArrangedSize.bytes(all.get(i), format, files.applyAsInt(all.get(i)))
                    : SizeEstimate.rowBytes(all.get(i), format) * all.get(i).rows().count())
        .stream()
        .mapToDouble(size -> size)
        .sum();
  }
}
