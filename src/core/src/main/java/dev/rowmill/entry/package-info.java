/** Keys with their values, packed into byte arrays: what mapping tables are made of. */
@NullMarked
package dev.rowmill.entry;

import org.jspecify.annotations.NullMarked;
