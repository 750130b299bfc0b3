package dev.rowmill.internal.s3;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/**
 * All that it takes to complete an upload.
 *
 * @param mark in the object's metadata, by which it is known to have come from this upload
 */
record Ticket(String mark, String uploadId, List<String> partTags) {
  static final String MARK_KEY = "rowmill-upload";

  static Ticket parse(String text) {
    List<String> lines = text.lines().toList();
    return new Ticket(lines.get(0), lines.get(1), lines.subList(2, lines.size()));
  }

  String text() {
    return mark + "\n" + uploadId + "\n" + String.join("\n", partTags);
  }

  /** A request that is sent again finds its upload gone, and the object there. */
  Ticket complete(Bucket bucket, String key) throws IOException {
    List<CompletedPart> parts =
        IntStream.range(0, partTags.size())
            .mapToObj(i -> CompletedPart.builder().partNumber(i + 1).eTag(partTags.get(i)).build())
            .toList();
    try {
      bucket.call(
          key,
          s3 ->
              s3.completeMultipartUpload(request ->
                  request
                      .bucket(bucket.name)
                      .key(key)
                      .uploadId(uploadId)
                      .multipartUpload(upload -> upload.parts(parts))));
    } catch (Bucket.RefusedException e) {
      if (!e.code.equals("NoSuchUpload") || !isCompleted(bucket, key)) {
        throw e;
      }
    }
    return this;
  }

  private boolean isCompleted(Bucket bucket, String key) throws IOException {
    try {
      return bucket
          .call(key, s3 -> s3.headObject(request -> request.bucket(bucket.name).key(key)))
          .metadata()
          .containsValue(mark);
    } catch (NoSuchFileException e) {
      return false;
    }
  }
}
