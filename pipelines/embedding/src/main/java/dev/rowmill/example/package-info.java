/** An example of Rowmill inside another Beam pipeline. */
@NullMarked
package dev.rowmill.example;

import org.jspecify.annotations.NullMarked;
