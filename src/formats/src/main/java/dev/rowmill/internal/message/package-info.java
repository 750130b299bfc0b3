/** Rows as the records of a message broker, and what Rowmill needs of its client. */
@NullMarked
package dev.rowmill.internal.message;

import org.jspecify.annotations.NullMarked;
