/** When each row is inserted, updated and deleted, as a function of its number. */
@NullMarked
package dev.rowmill.internal.change;

import org.jspecify.annotations.NullMarked;
