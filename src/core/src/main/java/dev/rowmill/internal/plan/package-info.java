/** Cuts tables into parts, and chooses their mapping strategies. */
@NullMarked
package dev.rowmill.internal.plan;

import org.jspecify.annotations.NullMarked;
