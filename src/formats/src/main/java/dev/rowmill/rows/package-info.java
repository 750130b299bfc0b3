/** A table's rows in this JVM, with no Beam: for unit tests, notebooks and your own loaders. */
@NullMarked
package dev.rowmill.rows;

import org.jspecify.annotations.NullMarked;
