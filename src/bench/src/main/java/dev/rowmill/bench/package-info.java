/** Rowmill's speed: whole processes beside their peers, and JMH for single columns. */
@NullMarked
package dev.rowmill.bench;

import org.jspecify.annotations.NullMarked;
