package dev.rowmill.internal.random;

/** Arithmetic on longs without a sign. */
public final class Unsigned {
  private Unsigned() {}

  /** The high half of the product of any 64 bits and a number that is not negative. */
  public static long multiplyHigh(long bits, long natural) {
    return Math.multiplyHigh(bits, natural) + ((bits >> 63) & natural);
  }

  public static double toDouble(long bits) {
    return bits >= 0 ? (double) bits : (double) bits + 0x1p64;
  }

  /** 1 if adding to {@code addend} wrapped around to give {@code sum}, and else 0. */
  public static long carry(long sum, long addend) {
    return borrow(sum, addend);
  }

  /** -1, 0 or 1, without the branches that the JDK's own has. */
  public static int compare(long a, long b) {
    return borrow(b, a) - borrow(a, b);
  }

  private static int borrow(long a, long b) {
    return (int) (((~a & b) | (~(a ^ b) & (a - b))) >>> 63);
  }
}
