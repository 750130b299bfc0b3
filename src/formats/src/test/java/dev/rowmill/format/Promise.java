package dev.rowmill.format;

import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;

/**
 * A column's keys in a spec, and a check of what the manual promises for them.
 *
 * @param check gets the rows in which the column is not null
 */
record Promise(String keys, Order order, BiConsumer<Evidence, String> check) {
  /** How a column's rows relate to each other. */
  enum Order {
    /** Each row draws by itself, or looks as if it did; and the values can be ranked. */
    RANDOM,
    /** Anything else that can have nulls. */
    OTHER,
    /** The check needs every row. */
    WITHOUT_NULLS
  }

  static <T> T oneOf(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
