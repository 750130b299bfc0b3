package dev.rowmill.spec;

import java.util.Locale;

/** What a value that is no collection is. */
public enum Kind {
  BOOLEAN,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  DECIMAL,
  DATE,
  /** A moment, which is the same everywhere. */
  TIMESTAMP,
  /** A date with a time of day, in no zone. */
  DATETIME,
  /** A time of day. */
  TIME,
  STRING,
  BYTES,
  UUID;

  public boolean isInteger() {
    return this == INT || this == LONG;
  }

  public boolean isReal() {
    return this == FLOAT || this == DOUBLE;
  }

  public boolean isNumber() {
    return isInteger() || isReal() || this == DECIMAL;
  }

  public boolean isTime() {
    return this == DATE || hasClock();
  }

  public boolean hasDate() {
    return isTime() && this != TIME;
  }

  public boolean hasClock() {
    return this == TIMESTAMP || this == DATETIME || this == TIME;
  }

  public boolean hasLength() {
    return this == STRING || this == BYTES;
  }

  /** As a spec spells it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
