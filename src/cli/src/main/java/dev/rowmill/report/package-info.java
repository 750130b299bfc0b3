/** What preview, explain and stats show: aligned text, JSON and a page of HTML. */
@NullMarked
package dev.rowmill.report;

import org.jspecify.annotations.NullMarked;
