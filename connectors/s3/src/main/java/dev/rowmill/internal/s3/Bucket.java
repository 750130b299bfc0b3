package dev.rowmill.internal.s3;

import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import software.amazon.awssdk.awscore.endpoint.AwsClientEndpointProvider;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.s3.S3Client;

/** The requests to one bucket, with their failures in plain words. Thread-safe. */
final class Bucket {
  /** The SDK's default of a few tries gives up on a large job when S3 asks it to slow down. */
  private static final int ATTEMPTS = 10;

  private static final Duration FIRST_ANSWER = Duration.ofSeconds(10);
  private static final int CONNECTIONS = 256;
  private static final Map<List<Object>, Bucket> KNOWN = new ConcurrentHashMap<>();

  /** A request that S3 has refused. */
  static final class RefusedException extends IOException {
    private static final long serialVersionUID = 1;

    final int status;
    final String code;

    RefusedException(String message, int status, String code) {
      super(message);
      this.status = status;
      this.code = code;
    }
  }

  final String name;
  private final S3Client client;
  private final String place;
  private volatile boolean hasAnswered;

  private Bucket(String name, Optional<URI> endpoint) {
    this.name = name;
    place =
        "S3"
            + endpoint
                .map(uri -> " at " + uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort()))
                .orElse("");
    client =
        S3Client.builder()
            .httpClientBuilder(Apache5HttpClient.builder().maxConnections(CONNECTIONS))
            .region(region(endpoint.isPresent()))
            .forcePathStyle(endpoint.isPresent())
            .crossRegionAccessEnabled(endpoint.isEmpty())
            .overrideConfiguration(settings ->
                settings.retryStrategy(
                    AwsRetryStrategy.standardRetryStrategy().toBuilder()
                        .maxAttempts(
                            SdkSystemSetting.AWS_MAX_ATTEMPTS.getIntegerValue().orElse(ATTEMPTS))
                        .backoffStrategy(
                            BackoffStrategy.exponentialDelay(
                                Duration.ofMillis(25), Duration.ofMillis(800)))
                        .circuitBreakerEnabled(false)
                        .build()))
            .build();
  }

  /** One for each JVM, since a client keeps its connections. */
  static Bucket named(String name) {
    try {
      Optional<URI> endpoint =
          AwsClientEndpointProvider.builder()
              .serviceEndpointOverrideEnvironmentVariable("AWS_ENDPOINT_URL_S3")
              .serviceEndpointOverrideSystemProperty("aws.endpointUrlS3")
              .serviceProfileProperty("s3")
              .profileFile(ProfileFile::defaultProfileFile)
              .resolveFromOverrides();
      if (endpoint.filter(uri -> uri.getHost() == null).isPresent()) {
        throw new BadRequestException("the endpoint of S3 must be written as in http://host:port");
      }
      return KNOWN.computeIfAbsent(List.of(name, endpoint), unused -> new Bucket(name, endpoint));
    } catch (SdkException e) {
      throw new BadRequestException("the settings of the AWS SDK are wrong: " + e.getMessage());
    }
  }

  /** Makes a request about a key. One that is missing gives a {@link NoSuchFileException}. */
  <T> T call(String key, Function<S3Client, T> request) throws IOException {
    try {
      if (!hasAnswered) {
        // The answer to a HEAD has no body, and so would not say what is wrong.
        client.listObjectsV2(list ->
            list.bucket(name)
                .prefix(key)
                .maxKeys(1)
                .overrideConfiguration(settings -> settings.apiCallTimeout(FIRST_ANSWER)));
        hasAnswered = true;
      }
      return request.apply(client);
    } catch (SdkException e) {
      IOException failure =
          e instanceof AwsServiceException refusal
              ? refused(key, refusal)
              : new IOException(unanswered(e));
      // Not as its cause, which messages would show in its place.
      failure.addSuppressed(e);
      throw failure;
    }
  }

  private IOException refused(String key, AwsServiceException refusal) {
    String code =
        Objects.requireNonNullElse(
            refusal.awsErrorDetails().errorCode(), "status " + refusal.statusCode());
    String uri = "s3://" + name + "/" + key;
    if (refusal.statusCode() == HttpURLConnection.HTTP_NOT_FOUND
        && !Set.of("NoSuchBucket", "NoSuchUpload").contains(code)) {
      return new NoSuchFileException(uri);
    }
    String message =
        switch (code) {
          case "NoSuchBucket" -> place + " has no bucket " + name + "; create it first";
          case "InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken", "InvalidToken" ->
              place
                  + " does not accept the keys ("
                  + code
                  + "); check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or the profile";
          case "AccessDenied" -> place + " denies these keys access to " + uri;
          default ->
              place
                  + " refused a request for "
                  + uri
                  + " ("
                  + code
                  + Optional.ofNullable(refusal.awsErrorDetails().errorMessage())
                      .map(why -> ": " + why)
                      .orElse("")
                  + ")";
        };
    return new RefusedException(message, refusal.statusCode(), code);
  }

  private String unanswered(SdkException failure) {
    if (failure instanceof ApiCallTimeoutException) {
      return place + " does not answer";
    }
    if (String.valueOf(failure.getMessage()).startsWith("Unable to load credentials")) {
      return "there are no keys for S3; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE";
    }
    Throwable cause = IoErrors.innermost(failure);
    return "cannot reach "
        + place
        + ": "
        + String.valueOf(cause.getMessage()).replaceFirst("^Connect to .* failed: ", "");
  }

  /**
   * Where none is set any will do: S3 redirects to the bucket's own, and other stores have none.
   */
  private static Region region(boolean hasEndpoint) {
    try {
      return (hasEndpoint
              ? new AwsRegionProviderChain(
                  new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())
              : new DefaultAwsRegionProviderChain())
          .getRegion();
    } catch (SdkClientException noneIsSet) {
      return Region.US_EAST_1;
    }
  }
}
