/**
 * An output folder's life: claim it, stage parts, commit them. Each step can be killed and
 * repeated, and {@code _SUCCESS} stands only over a whole output.
 */
@NullMarked
package dev.rowmill.internal.folder;

import org.jspecify.annotations.NullMarked;
