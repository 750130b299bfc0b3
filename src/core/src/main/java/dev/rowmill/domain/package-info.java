/** Keys to values: one source for each domain, injective and in constant memory. */
@NullMarked
package dev.rowmill.domain;

import org.jspecify.annotations.NullMarked;
