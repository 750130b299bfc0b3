/** Keys with their values, packed into byte arrays: what mapping tables are made of. */
@NullMarked
package dev.rowmill.internal.entry;

import org.jspecify.annotations.NullMarked;
