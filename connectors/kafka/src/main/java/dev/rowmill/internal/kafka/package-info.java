/** Sends records with Kafka's own client. */
@NullMarked
package dev.rowmill.internal.kafka;

import org.jspecify.annotations.NullMarked;
