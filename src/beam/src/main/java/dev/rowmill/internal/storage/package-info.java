/**
 * The few file operations that an output folder and input files need, on the local disk or any Beam
 * file system.
 */
@NullMarked
package dev.rowmill.internal.storage;

import org.jspecify.annotations.NullMarked;
