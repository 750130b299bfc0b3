/** Sends rows to a pipe or a broker, at once or each when its time comes. */
@NullMarked
package dev.rowmill.internal.stream;

import org.jspecify.annotations.NullMarked;
