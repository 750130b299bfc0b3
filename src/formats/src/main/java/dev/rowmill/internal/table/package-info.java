/** What the modules of Iceberg and Delta get of a table, and what they give back. */
@NullMarked
package dev.rowmill.internal.table;

import org.jspecify.annotations.NullMarked;
