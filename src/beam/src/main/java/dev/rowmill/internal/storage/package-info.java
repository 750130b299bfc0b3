/**
 * The few file operations that an output folder needs, on the local disk or any Beam file system.
 */
@NullMarked
package dev.rowmill.internal.storage;

import org.jspecify.annotations.NullMarked;
