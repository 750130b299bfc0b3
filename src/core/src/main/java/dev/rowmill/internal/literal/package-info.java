/** Values, sizes and times as people spell them, and the common refusals. */
@NullMarked
package dev.rowmill.internal.literal;

import org.jspecify.annotations.NullMarked;
