/** The encoding of a script for psql, and its keys. */
@NullMarked
package dev.rowmill.internal.sql;

import org.jspecify.annotations.NullMarked;
