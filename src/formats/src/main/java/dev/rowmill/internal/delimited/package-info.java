/** The encodings of CSV and of Pig's text. */
@NullMarked
package dev.rowmill.internal.delimited;

import org.jspecify.annotations.NullMarked;
