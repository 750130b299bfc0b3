/** Vectors to lines of text, eight bytes a store and with no object made for a row. */
@NullMarked
package dev.rowmill.format.text;

import org.jspecify.annotations.NullMarked;
