/** Locations, and the one interface to the files at them. */
@NullMarked
package dev.rowmill.internal.storage;

import org.jspecify.annotations.NullMarked;
