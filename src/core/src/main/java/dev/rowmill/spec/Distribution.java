package dev.rowmill.spec;

import java.io.Serializable;

/** How rows choose among the keys of a domain. */
public sealed interface Distribution extends Serializable {
  /** Every key is as likely as the next. */
  record Uniform() implements Distribution {}

  /** The chance of key k is proportional to 1 / (k + 1)^exponent. */
  record Zipf(double exponent) implements Distribution {
    public Zipf {
      if (!(exponent >= 0 && Double.isFinite(exponent))) {
        throw new BadRequestException("a Zipf exponent must be 0 or more, but is " + exponent);
      }
    }
  }
}
