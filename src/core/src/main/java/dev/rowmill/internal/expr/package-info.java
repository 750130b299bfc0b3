/**
 * Values that are derived from other columns, a batch at a time: SQL expressions, templates and
 * offsets.
 */
@NullMarked
package dev.rowmill.internal.expr;

import org.jspecify.annotations.NullMarked;
