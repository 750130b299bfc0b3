package dev.rowmill.spec;

/** The ways to compress. */
public enum Codec {
  NONE,
  GZIP,
  ZSTD,
  SNAPPY
}
