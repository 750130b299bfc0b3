/**
 * The command line: reads flags, picks the stream or the pipeline, and reports progress and
 * failures.
 */
@NullMarked
package dev.rowmill.cli;

import org.jspecify.annotations.NullMarked;
