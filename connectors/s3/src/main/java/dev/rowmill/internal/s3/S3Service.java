package dev.rowmill.internal.s3;

import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;

/** Reaches s3://. */
public final class S3Service implements Storage.S3Connector {
  @Override
  public Storage at(Location location) {
    if (!location.bucket().matches("[-.\\w]+")) {
      throw new BadRequestException(
          "a place on S3 is written s3://bucket/path, and its keys come from AWS_ACCESS_KEY_ID or a profile");
    }
    return new S3Storage(location.bucket(), String.join("/", Location.stepsOf(location.text())));
  }
}
