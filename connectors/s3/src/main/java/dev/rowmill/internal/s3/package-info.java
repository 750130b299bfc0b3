/** S3 and the stores that speak its protocol, through the AWS SDK and with its settings. */
@NullMarked
package dev.rowmill.internal.s3;

import org.jspecify.annotations.NullMarked;
