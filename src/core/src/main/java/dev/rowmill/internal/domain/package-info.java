/** Keys to values: one source for each domain, injective and in constant memory. */
@NullMarked
package dev.rowmill.internal.domain;

import org.jspecify.annotations.NullMarked;
