/** The typed nodes that columns are made of, and their compilation into loops. */
@NullMarked
package dev.rowmill.internal.graph;

import org.jspecify.annotations.NullMarked;
