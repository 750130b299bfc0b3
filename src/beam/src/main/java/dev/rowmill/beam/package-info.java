/**
 * Rowmill inside your own Beam pipeline: {@link dev.rowmill.beam.GenerateRows} and {@link
 * dev.rowmill.beam.GenerateFiles}.
 */
@NullMarked
package dev.rowmill.beam;

import org.jspecify.annotations.NullMarked;
