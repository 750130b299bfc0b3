package dev.rowmill.internal.s3;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/**
 * Reads an object from an offset. Where a connection drops, it goes on in the same version over a
 * new one.
 */
final class ObjectReader extends InputStream {
  private static final int RANGE_NOT_SATISFIABLE = 416;
  private static final int ATTEMPTS = 5;

  private final Bucket bucket;
  private final String key;
  private final long end;
  private ResponseInputStream<GetObjectResponse> in;
  private long position;

  private ObjectReader(Bucket bucket, String key, long offset) throws IOException {
    this.bucket = bucket;
    this.key = key;
    position = offset;
    in = get(null);
    end = offset + in.response().contentLength();
  }

  static InputStream open(Bucket bucket, String key, long offset) throws IOException {
    try {
      return new ObjectReader(bucket, key, offset);
    } catch (Bucket.RefusedException e) {
      if (e.status != RANGE_NOT_SATISFIABLE) {
        throw e;
      }
      return InputStream.nullInputStream();
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    for (int attempt = 1; position < end; attempt++) {
      try {
        int count = in.read(bytes, from, length);
        if (count < 0) {
          throw new EOFException("s3://" + bucket.name + "/" + key + " ended early");
        }
        position += count;
        return count;
      } catch (IOException e) {
        if (attempt == ATTEMPTS) {
          throw e;
        }
        in.abort();
        in = get(in.response().eTag());
      }
    }
    return -1;
  }

  /** Closing would read the rest of the object, to keep the connection. */
  @Override
  public void close() throws IOException {
    if (position < end) {
      in.abort();
    } else {
      in.close();
    }
  }

  private ResponseInputStream<GetObjectResponse> get(@Nullable String version) throws IOException {
    String range = position == 0 ? null : "bytes=" + position + "-";
    return bucket.call(
        key,
        s3 ->
            s3.getObject(
                request -> request.bucket(bucket.name).key(key).range(range).ifMatch(version)));
  }
}
