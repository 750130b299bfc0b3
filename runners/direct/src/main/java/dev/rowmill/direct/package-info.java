/** Rowmill's settings for Beam's DirectRunner. */
@NullMarked
package dev.rowmill.direct;

import org.jspecify.annotations.NullMarked;
