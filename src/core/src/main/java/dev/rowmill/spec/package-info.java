/**
 * What to generate: an immutable description of tables. Each record checks its own values; what
 * depends on other columns is checked when the columns are made.
 */
@NullMarked
package dev.rowmill.spec;

import org.jspecify.annotations.NullMarked;
