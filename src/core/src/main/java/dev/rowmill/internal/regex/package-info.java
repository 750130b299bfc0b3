/** The strings that a regular expression matches, counted and numbered. */
@NullMarked
package dev.rowmill.internal.regex;

import org.jspecify.annotations.NullMarked;
