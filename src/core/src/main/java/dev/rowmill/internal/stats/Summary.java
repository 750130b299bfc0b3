package dev.rowmill.internal.stats;

import java.io.Serializable;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What some of a column's values come to. Summaries of different values add up. A value is the
 * hexadecimal text of its entry.
 *
 * @param frequent the most frequent values; of equally frequent ones, the least first
 * @param greatestCounts the counts of more of them, for a plot of frequency by rank
 * @param histogram rows in each of the column's {@link Bins}
 * @param joined the rows of the inner join to the column that it references
 */
public record Summary(
    long nulls,
    long distinct,
    List<String> ends,
    List<Frequent> frequent,
    List<Long> greatestCounts,
    List<Long> histogram,
    long joined,
    long orphans,
    long childless,
    long fanOut)
    implements Serializable {
  static final int MOST_FREQUENT = 10;
  static final int RANKS = 100;

  public record Frequent(String value, long count) implements Serializable {}

  Summary plus(Summary other, ValueOrder order) {
    Comparator<String> byValue = Comparator.comparing(HexFormat.of()::parseHex, order);
    List<String> allEnds =
        Stream.concat(ends.stream(), other.ends.stream()).sorted(byValue).toList();
    return new Summary(
        nulls + other.nulls,
        distinct + other.distinct,
        allEnds.isEmpty() ? allEnds : List.of(allEnds.get(0), allEnds.get(allEnds.size() - 1)),
        Stream.concat(frequent.stream(), other.frequent.stream())
            .sorted(
                Comparator.comparingLong(Frequent::count)
                    .reversed()
                    .thenComparing(Frequent::value, byValue))
            .limit(MOST_FREQUENT)
            .toList(),
        Stream.concat(greatestCounts.stream(), other.greatestCounts.stream())
            .sorted(Comparator.reverseOrder())
            .limit(RANKS)
            .toList(),
        IntStream.range(0, histogram.size())
            .mapToObj(bin -> histogram.get(bin) + other.histogram.get(bin))
            .toList(),
        Math.addExact(joined, other.joined),
        orphans + other.orphans,
        childless + other.childless,
        Math.max(fanOut, other.fanOut));
  }
}
