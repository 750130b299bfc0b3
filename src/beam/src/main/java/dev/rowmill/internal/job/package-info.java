/** A job, its planner, and the contract of a sink. Nothing here needs Beam. */
@NullMarked
package dev.rowmill.internal.job;

import org.jspecify.annotations.NullMarked;
