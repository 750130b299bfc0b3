/**
 * Mapping tables, which are domains written out: which to build, how to build them in chunks, and
 * how to look keys up.
 */
@NullMarked
package dev.rowmill.internal.mapping;

import org.jspecify.annotations.NullMarked;
