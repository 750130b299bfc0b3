/** Work in tasks, and the executor that runs it on this JVM's threads. */
@NullMarked
package dev.rowmill.internal.work;

import org.jspecify.annotations.NullMarked;
