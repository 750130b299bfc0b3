/** The calendar, time zones, and the patterns in which times are written. */
@NullMarked
package dev.rowmill.internal.time;

import org.jspecify.annotations.NullMarked;
