/**
 * Rowmill's settings for Beam's SparkRunner: embedded, against a given master, or under {@code
 * spark-submit}.
 */
@NullMarked
package dev.rowmill.spark;

import org.jspecify.annotations.NullMarked;
