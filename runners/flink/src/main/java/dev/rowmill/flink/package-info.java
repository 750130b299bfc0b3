/**
 * Rowmill's settings for Beam's FlinkRunner: embedded, against a given master, or under {@code
 * flink run}.
 */
@NullMarked
package dev.rowmill.flink;

import org.jspecify.annotations.NullMarked;
