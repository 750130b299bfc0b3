/** A spec that is being written for people to read and edit: its keys in order, with comments. */
@NullMarked
package dev.rowmill.internal.draft;

import org.jspecify.annotations.NullMarked;
