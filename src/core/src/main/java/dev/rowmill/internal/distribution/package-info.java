/** Row numbers to keys: one sampler for each distribution, in constant time. */
@NullMarked
package dev.rowmill.internal.distribution;

import org.jspecify.annotations.NullMarked;
