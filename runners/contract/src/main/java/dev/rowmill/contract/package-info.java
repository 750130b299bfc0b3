/**
 * What every engine must do, as tests for each module under runners/ to extend, and tools for
 * driving real processes.
 */
@NullMarked
package dev.rowmill.contract;

import org.jspecify.annotations.NullMarked;
