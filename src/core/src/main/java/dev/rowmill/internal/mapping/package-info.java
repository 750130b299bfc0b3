/**
 * Mapping tables, which are domains written out: how to build them in runs, and what stands in for
 * them where rows are only measured.
 */
@NullMarked
package dev.rowmill.internal.mapping;

import org.jspecify.annotations.NullMarked;
