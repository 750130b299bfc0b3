/** Storage on Beam's file systems. */
@NullMarked
package dev.rowmill.internal.connector;

import org.jspecify.annotations.NullMarked;
