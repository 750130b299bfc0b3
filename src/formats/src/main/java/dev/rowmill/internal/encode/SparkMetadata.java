package dev.rowmill.internal.encode;

/**
 * Spark refuses dates before 1582 and timestamps before 1900 unless a file's metadata names a Spark
 * that counts days by today's calendar throughout, as Parquet, Avro and Rowmill do.
 */
public final class SparkMetadata {
  public static final String VERSION_KEY = "org.apache.spark.version";
  public static final String VERSION = "3.5.0";

  private SparkMetadata() {}
}
