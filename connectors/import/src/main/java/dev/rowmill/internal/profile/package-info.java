/**
 * Measures files of data with DuckDB, and drafts a spec that gives more like them. The spec holds
 * no rare string, and makes none.
 */
@NullMarked
package dev.rowmill.internal.profile;

import org.jspecify.annotations.NullMarked;
