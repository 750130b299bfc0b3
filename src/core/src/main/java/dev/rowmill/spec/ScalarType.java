package dev.rowmill.spec;

/** The type of a value that is no collection. */
public enum ScalarType {
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  STRING
}
