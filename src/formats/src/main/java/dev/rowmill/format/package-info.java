/**
 * The output formats and their settings. Methods that name a type of dev.rowmill.internal are not
 * API.
 */
@NullMarked
package dev.rowmill.format;

import org.jspecify.annotations.NullMarked;
