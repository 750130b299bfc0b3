/**
 * Parquet, fed with whole pages from the column batches. Its headers and footer are parquet-java's
 * structures.
 */
@NullMarked
package dev.rowmill.internal.parquet;

import org.jspecify.annotations.NullMarked;
