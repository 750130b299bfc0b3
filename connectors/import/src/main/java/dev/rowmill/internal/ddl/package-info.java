/**
 * Reads the tables and constraints in a file of SQL, and drafts a spec whose rows meet them.
 * Nothing is executed.
 */
@NullMarked
package dev.rowmill.internal.ddl;

import org.jspecify.annotations.NullMarked;
