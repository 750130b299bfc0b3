/** The service behind {@code rowmill import}. */
@NullMarked
package dev.rowmill.internal.importer;

import org.jspecify.annotations.NullMarked;
