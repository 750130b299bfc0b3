/** Checks a spec, and turns its columns into nodes. */
@NullMarked
package dev.rowmill.internal.bind;

import org.jspecify.annotations.NullMarked;
