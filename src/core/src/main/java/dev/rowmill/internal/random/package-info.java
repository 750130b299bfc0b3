/**
 * Counter-based randomness: bits and permutations that are pure functions of a seed, a name and a
 * number.
 */
@NullMarked
package dev.rowmill.internal.random;

import org.jspecify.annotations.NullMarked;
