/** Iceberg tables of Rowmill's own files, committed by iceberg-core; and their REST catalog. */
@NullMarked
package dev.rowmill.internal.iceberg;

import org.jspecify.annotations.NullMarked;
