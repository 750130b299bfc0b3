/** Delta tables of Rowmill's own files, committed by Delta Kernel. */
@NullMarked
package dev.rowmill.internal.delta;

import org.jspecify.annotations.NullMarked;
