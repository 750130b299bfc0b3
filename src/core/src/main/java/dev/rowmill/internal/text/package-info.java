/** Cells as bytes, eight at a time: for templates, and for the formats that go row by row. */
@NullMarked
package dev.rowmill.internal.text;

import org.jspecify.annotations.NullMarked;
