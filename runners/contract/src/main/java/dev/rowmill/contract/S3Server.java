package dev.rowmill.contract;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The SeaweedFS at SEAWEEDFS_HOME on loopback, with made-up keys and the bucket "lake". */
public final class S3Server implements AutoCloseable {
  public static final String BUCKET = "lake";
  public static final String SECRET = "made-up-secret";

  private static final String KEY = "made-up-key";
  private static final Map<String, String> PROPERTIES =
      Map.of(
          "aws.accessKeyId",
          KEY,
          "aws.secretAccessKey",
          SECRET,
          "aws.region",
          "us-east-1",
          "aws.disableEc2Metadata",
          "true");

  /** Each port has a twin this much higher. */
  private static final int TWIN = 10_000;

  private static final int PORTS = 5;

  private final Path weed = Program.installed("SEAWEEDFS_HOME").resolve("bin/weed");
  private final int port = freePorts();
  private final Path dir;
  private final Program server;
  private final S3Client client;

  public S3Server(Path dir) throws Exception {
    this.dir = Files.createDirectories(dir);
    Files.writeString(
        dir.resolve("s3.json"),
        "{\"identities\": [{\"name\": \"test\", \"credentials\": [{\"accessKey\": \"%s\", \"secretKey\": \"%s\"}], \"actions\": [\"Admin\"]}]}"
            .formatted(KEY, SECRET));
    server =
        new Program(
            dir,
            Map.of(),
            Program.command(
                weed,
                "server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.volumeSizeLimitMB=256 -volume.max=64 -s3 -s3.ip.bind=127.0.0.1 -s3.config=s3.json -s3.port=%d -s3.port.iceberg=%d -master.port=%d -volume.port=%d -filer.port=%d"
                    .formatted(port, port + 1, port + 2, port + 3, port + 4)));
    for (int own = port; own < port + PORTS; own++) {
      int awaited = own;
      server.awaitUntil(() -> server.listensOn(awaited));
    }
    client =
        S3Client.builder()
            .httpClientBuilder(Apache5HttpClient.builder())
            .endpointOverride(URI.create(endpoint()))
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .credentialsProvider(
                StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, SECRET)))
            .build();
    client.createBucket(request -> request.bucket(BUCKET));
  }

  public int port() {
    return port;
  }

  public String endpoint() {
    return "http://127.0.0.1:" + port;
  }

  /** Sets up SeaweedFS's own REST catalog, and returns its address. */
  public String catalog() throws IOException, InterruptedException {
    Program.run(
            dir,
            Map.of(),
            List.of(
                "bash",
                "-c",
                "echo 's3tables.bucket -create -name warehouse -account 000000000000' | \"$0\" shell -master=127.0.0.1:$1",
                weed.toString(),
                Integer.toString(port + 2)))
        .succeeded();
    return "http://127.0.0.1:" + (port + 1);
  }

  /** For another process. */
  public Map<String, String> environment() {
    return Map.of(
        "AWS_ENDPOINT_URL",
        endpoint(),
        "AWS_ACCESS_KEY_ID",
        KEY,
        "AWS_SECRET_ACCESS_KEY",
        SECRET,
        "AWS_REGION",
        "us-east-1",
        "AWS_EC2_METADATA_DISABLED",
        "true");
  }

  /** Has this JVM's SDK use the keys, and that endpoint. */
  public static void use(String endpoint) {
    PROPERTIES.forEach(System::setProperty);
    System.setProperty("aws.endpointUrl", endpoint);
  }

  public S3Client client() {
    return client;
  }

  public void put(String key, byte[] content) {
    client.putObject(request -> request.bucket(BUCKET).key(key), RequestBody.fromBytes(content));
  }

  /** As {@link Folders#digests} gives them. */
  public Map<String, String> digests(String folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    Path copy = dir.resolve("copy");
    for (S3Object object :
        client
            .listObjectsV2Paginator(request -> request.bucket(BUCKET).prefix(folder + "/"))
            .contents()) {
      Files.write(copy, read(object.key()));
      files.put(object.key().substring(folder.length() + 1), Folders.digest(List.of(copy)));
    }
    return files;
  }

  public byte[] read(String key) {
    return client.getObjectAsBytes(request -> request.bucket(BUCKET).key(key)).asByteArray();
  }

  /** The keys of the uploads that are neither completed nor aborted. */
  public List<String> openUploads(String prefix) {
    return client
        .listMultipartUploadsPaginator(request -> request.bucket(BUCKET).prefix(prefix))
        .uploads()
        .stream()
        .map(MultipartUpload::key)
        .toList();
  }

  @Override
  public void close() throws IOException {
    client.close();
    server.close();
  }

  /** Below the ports that the system deals out by itself. */
  private static int freePorts() {
    while (true) {
      int first = ThreadLocalRandom.current().nextInt(11_000, 20_000);
      if (IntStream.range(first, first + PORTS)
          .allMatch(port -> isFree(port) && isFree(port + TWIN))) {
        return first;
      }
    }
  }

  private static boolean isFree(int port) {
    try (ServerSocket unused = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return true;
    } catch (IOException taken) {
      return false;
    }
  }
}
