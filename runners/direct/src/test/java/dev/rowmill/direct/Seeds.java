package dev.rowmill.direct;

import java.util.stream.LongStream;

/** The seeds of the random tests. */
final class Seeds {
  private Seeds() {}

  /** Those of -Drowmill.seeds=FROM:TO, or else the first few. */
  static LongStream orElse(int count) {
    String[] ends = System.getProperty("rowmill.seeds", "0:" + count).split(":", 2);
    return LongStream.range(Long.parseLong(ends[0]), Long.parseLong(ends[1]));
  }
}
