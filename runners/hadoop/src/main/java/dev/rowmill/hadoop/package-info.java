/**
 * Turns Hadoop's configuration and generic options into the settings of Beam's Hadoop file system.
 */
@NullMarked
package dev.rowmill.hadoop;

import org.jspecify.annotations.NullMarked;
