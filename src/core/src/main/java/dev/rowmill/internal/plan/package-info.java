/**
 * How a job is laid out: the cut into shards and parts, each mapping table's strategy, and work
 * that is mapped and reduced.
 */
@NullMarked
package dev.rowmill.internal.plan;

import org.jspecify.annotations.NullMarked;
