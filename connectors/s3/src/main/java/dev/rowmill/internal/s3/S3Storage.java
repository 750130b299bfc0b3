package dev.rowmill.internal.s3;

import dev.rowmill.internal.input.Parallel;
import dev.rowmill.internal.storage.Draft;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.ObjectStore;
import dev.rowmill.internal.storage.UploadDraft;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;

/** A key, or the keys below it, in a bucket. */
final class S3Storage implements ObjectStore {
  private static final long serialVersionUID = 1;
  private static final int REQUESTS_AT_ONCE = 32;
  private static final int KEYS_PER_DELETE = 1000;

  private final String bucketName;
  private final String root;

  /** Made at the first request, since that takes a second. */
  private transient @Nullable Bucket bucket;

  S3Storage(String bucketName, String root) {
    this.bucketName = bucketName;
    this.root = root;
  }

  @Override
  public Optional<Status> status() throws IOException {
    Optional<HeadObjectResponse> file = root.isEmpty() ? Optional.empty() : head("");
    if (file.filter(object -> object.contentLength() > 0).isEmpty() && !isEmpty("")) {
      return Optional.of(new Status(toString(), true, 0, 0));
    }
    return file.map(object ->
        new Status(
            toString(), false, object.contentLength(), object.lastModified().toEpochMilli()));
  }

  /** It ends any upload that a dead run left for this file. */
  @Override
  public Draft draft() throws IOException {
    if (root.isEmpty() || !isEmpty("")) {
      throw Draft.isFolder(toString());
    }
    abort(uploadsFrom(root).stream().filter(upload -> upload.file().isEmpty()).toList());
    return new UploadDraft(this, "", upload(""));
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    String prefix = prefix(folder);
    ListObjectsV2Response all =
        bucket()
            .call(
                prefix,
                s3 -> s3.listObjectsV2(request -> request.bucket(bucketName).prefix(prefix)));
    if (!all.isTruncated()) {
      return Entry.atTop(entriesOf(all, prefix));
    }
    // Some stores go on listing a folder after its last key is deleted.
    List<Entry> entries = list(folder, "/");
    return Parallel.request(
            entries.size(),
            REQUESTS_AT_ONCE,
            i ->
                entries.get(i).isFolder()
                        && isEmpty((folder.isEmpty() ? "" : folder + "/") + entries.get(i).name())
                    ? List.<Entry>of()
                    : List.of(entries.get(i)))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<Entry> walk(String folder) throws IOException {
    return list(folder, null);
  }

  @Override
  public int concurrency() {
    return REQUESTS_AT_ONCE;
  }

  @Override
  public boolean exists(String file) throws IOException {
    return head(file).isPresent();
  }

  /** For small files, which go up in one request when they are closed. */
  @Override
  public WritableByteChannel create(String file) {
    return Channels.newChannel(
        new ByteArrayOutputStream() {
          @Override
          public void close() throws IOException {
            String key = key(file);
            bucket()
                .call(
                    key,
                    s3 ->
                        s3.putObject(
                            request -> request.bucket(bucketName).key(key),
                            RequestBody.fromBytes(toByteArray())));
          }
        });
  }

  @Override
  public InputStream open(String file, long offset) throws IOException {
    return ObjectReader.open(bucket(), key(file), offset);
  }

  @Override
  public ReadableByteChannel openChannel(String file, long offset) throws IOException {
    return Channels.newChannel(open(file, offset));
  }

  @Override
  public void delete(List<String> files) throws IOException {
    for (int first = 0; first < files.size(); first += KEYS_PER_DELETE) {
      List<ObjectIdentifier> keys =
          files.subList(first, Math.min(files.size(), first + KEYS_PER_DELETE)).stream()
              .map(file -> ObjectIdentifier.builder().key(key(file)).build())
              .toList();
      List<S3Error> errors =
          bucket()
              .call(
                  root,
                  s3 ->
                      s3.deleteObjects(request ->
                          request
                              .bucket(bucketName)
                              .delete(delete -> delete.objects(keys).quiet(true))))
              .errors();
      for (S3Error error : errors) {
        // One key of many can be throttled. Alone it is tried again, or fails with its reason.
        bucket()
            .call(
                error.key(),
                s3 -> s3.deleteObject(request -> request.bucket(bucketName).key(error.key())));
      }
    }
  }

  @Override
  public boolean deleteIfEmpty(String folder) throws IOException {
    return isEmpty(folder);
  }

  @Override
  public Upload upload(String file) {
    return new MultipartUpload(bucket(), key(file));
  }

  @Override
  public String uploadId(String ticket) {
    return Ticket.parse(ticket).uploadId();
  }

  @Override
  public void complete(Map<String, String> tickets) throws IOException {
    List<Map.Entry<String, String>> all = List.copyOf(tickets.entrySet());
    Parallel.request(
        all.size(),
        REQUESTS_AT_ONCE,
        i -> Ticket.parse(all.get(i).getValue()).complete(bucket(), key(all.get(i).getKey())));
  }

  @Override
  public List<OpenUpload> openUploads() throws IOException {
    return uploadsFrom(prefix(""));
  }

  @Override
  public void abort(List<OpenUpload> uploads) throws IOException {
    Parallel.request(
        uploads.size(),
        REQUESTS_AT_ONCE,
        i -> MultipartUpload.abort(bucket(), key(uploads.get(i).file()), uploads.get(i).id()));
  }

  @Override
  public Optional<String> version(String file) throws IOException {
    return head(file).map(HeadObjectResponse::eTag);
  }

  @Override
  public boolean putIf(String file, Optional<String> version, byte[] content) throws IOException {
    String key = key(file);
    try {
      bucket()
          .call(
              key,
              s3 ->
                  s3.putObject(
                      request ->
                          request
                              .bucket(bucketName)
                              .key(key)
                              .ifMatch(version.orElse(null))
                              .ifNoneMatch(version.isEmpty() ? "*" : null),
                      RequestBody.fromBytes(content)));
      return true;
    } catch (NoSuchFileException deletedMeanwhile) {
      return false;
    } catch (Bucket.RefusedException e) {
      // A conflict is another conditional write that is under way.
      if (e.status != HttpURLConnection.HTTP_PRECON_FAILED
          && e.status != HttpURLConnection.HTTP_CONFLICT) {
        throw e;
      }
      return false;
    }
  }

  @Override
  public void deleteIf(String file, String version) throws IOException {
    String key = key(file);
    try {
      bucket()
          .call(
              key,
              s3 ->
                  s3.deleteObject(request -> request.bucket(bucketName).key(key).ifMatch(version)));
    } catch (NoSuchFileException deletedMeanwhile) {
      // It is gone either way.
    } catch (Bucket.RefusedException e) {
      if (e.status == HttpURLConnection.HTTP_NOT_IMPLEMENTED) {
        delete(List.of(file));
      } else if (e.status != HttpURLConnection.HTTP_PRECON_FAILED) {
        throw e;
      }
    }
  }

  @Override
  public String toString() {
    return "s3://" + bucketName + (root.isEmpty() ? "" : "/" + root);
  }

  private Object writeReplace() {
    return new Address(new Location(toString()));
  }

  private List<Entry> list(String folder, @Nullable String delimiter) throws IOException {
    String prefix = prefix(folder);
    return bucket()
        .call(
            prefix,
            s3 ->
                s3
                    .listObjectsV2Paginator(
                        request -> request.bucket(bucketName).prefix(prefix).delimiter(delimiter))
                    .stream()
                    .flatMap(page -> entriesOf(page, prefix).stream())
                    .toList());
  }

  /** A key that ends in a slash only marks a folder, as a console makes one. */
  private static List<Entry> entriesOf(ListObjectsV2Response page, String prefix) {
    return Stream.concat(
            page.commonPrefixes().stream()
                .map(inner ->
                    new Entry(
                        inner.prefix().substring(prefix.length(), inner.prefix().length() - 1),
                        true,
                        0)),
            page.contents().stream()
                .filter(object -> !object.key().endsWith("/"))
                .map(object ->
                    new Entry(object.key().substring(prefix.length()), false, object.size())))
        .toList();
  }

  private boolean isEmpty(String folder) throws IOException {
    String prefix = prefix(folder);
    return bucket()
        .call(
            prefix,
            s3 ->
                s3
                    .listObjectsV2Paginator(
                        request -> request.bucket(bucketName).prefix(prefix).maxKeys(10))
                    .contents()
                    .stream()
                    .allMatch(object -> object.key().endsWith("/")));
  }

  private List<OpenUpload> uploadsFrom(String prefix) throws IOException {
    return bucket()
        .call(
            prefix,
            s3 ->
                s3
                    .listMultipartUploadsPaginator(
                        request -> request.bucket(bucketName).prefix(prefix))
                    .uploads()
                    .stream()
                    .map(upload ->
                        new OpenUpload(upload.key().substring(prefix.length()), upload.uploadId()))
                    .toList());
  }

  private Optional<HeadObjectResponse> head(String file) throws IOException {
    String key = key(file);
    try {
      return Optional.of(
          bucket().call(key, s3 -> s3.headObject(request -> request.bucket(bucketName).key(key))));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  private String key(String file) {
    return file.isEmpty() || root.isEmpty() ? root + file : root + "/" + file;
  }

  private String prefix(String folder) {
    return key(folder).isEmpty() ? "" : key(folder) + "/";
  }

  private synchronized Bucket bucket() {
    if (bucket == null) {
      bucket = Bucket.named(bucketName);
    }
    return bucket;
  }
}
