/**
 * The steps of the Beam pipeline: shards, the splittable DoFns, and mapping tables as side inputs.
 */
@NullMarked
package dev.rowmill.internal.pipeline;

import org.jspecify.annotations.NullMarked;
