package dev.rowmill.bench;

import dev.rowmill.internal.input.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.S3Client;

/** The AWS SDK uploading ready files, each in one request and many at a time. */
public final class UploadPeer {
  private static final int AT_ONCE = 16;

  private UploadPeer() {}

  /** Takes a folder, and the bucket that AWS_ENDPOINT_URL has. */
  public static void main(String[] args) throws IOException {
    try (S3Client s3 = S3Client.builder().forcePathStyle(true).build();
        Stream<Path> paths = Files.walk(Path.of(args[0]))) {
      List<Path> files = paths.filter(Files::isRegularFile).toList();
      Parallel.request(
          files.size(),
          AT_ONCE,
          i -> s3.putObject(request -> request.bucket(args[1]).key("ready/" + i), files.get(i)));
    }
  }
}
