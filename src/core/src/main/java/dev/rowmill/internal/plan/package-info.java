/**
 * How rows are cut into shards and parts. The cut depends on the request alone, never on the
 * machine.
 */
@NullMarked
package dev.rowmill.internal.plan;

import org.jspecify.annotations.NullMarked;
