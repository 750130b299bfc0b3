/**
 * Rows to bytes: the output formats, and the one encoder of row ranges that serves both part files
 * and the stream.
 */
@NullMarked
package dev.rowmill.format;

import org.jspecify.annotations.NullMarked;
