/**
 * What the formats share: blocks of encoded rows, sinks for them, codecs, and rows made a column at
 * a time.
 */
@NullMarked
package dev.rowmill.internal.encode;

import org.jspecify.annotations.NullMarked;
