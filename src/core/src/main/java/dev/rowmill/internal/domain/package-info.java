/** Keys to values: one source for each domain that can be computed, in constant memory. */
@NullMarked
package dev.rowmill.internal.domain;

import org.jspecify.annotations.NullMarked;
