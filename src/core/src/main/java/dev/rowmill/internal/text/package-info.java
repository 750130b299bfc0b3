/** Cells as text, eight bytes at a time: for templates, and for the formats that are text. */
@NullMarked
package dev.rowmill.internal.text;

import org.jspecify.annotations.NullMarked;
