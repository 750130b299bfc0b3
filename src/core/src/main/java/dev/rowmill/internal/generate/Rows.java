package dev.rowmill.internal.generate;

/** The row numbers, or keys, at which columns are evaluated. A step of the batch sets them. */
final class Rows {
  private final long[] numbers;

  /** Shared with the rows that are derived from these one for one. */
  private final int[] count;

  Rows(int capacity) {
    this(new long[capacity], new int[1]);
  }

  private Rows(long[] numbers, int[] count) {
    this.numbers = numbers;
    this.count = count;
  }

  /** As many rows as these, with other numbers. */
  Rows at(long[] otherNumbers) {
    return new Rows(otherNumbers, count);
  }

  long[] numbers() {
    return numbers;
  }

  int capacity() {
    return numbers.length;
  }

  int count() {
    return count[0];
  }

  void setCount(int rows) {
    count[0] = rows;
  }

  void setConsecutive(long first, int rows) {
    for (int i = 0; i < rows; i++) {
      numbers[i] = first + i;
    }
    setCount(rows);
  }
}
