/** Column batches: the reused primitive arrays that generation fills and every format reads. */
@NullMarked
package dev.rowmill.internal.batch;

import org.jspecify.annotations.NullMarked;
