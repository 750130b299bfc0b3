package dev.rowmill.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.Serializable;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A local path, or a URI of another file system. */
public record Location(String text) implements Serializable {
  private static final Pattern URI_START = Pattern.compile("[a-zA-Z][-+.a-zA-Z0-9]+:/");
  private static final Pattern FILE_URI =
      Pattern.compile("file:(?://(?:localhost)?)?(/(?!/).*)", Pattern.CASE_INSENSITIVE);

  /** Reads what a user wrote. A local path is made absolute, since workers start elsewhere. */
  public static Location parse(String given) {
    return parse(given, Path.of(""));
  }

  /** A relative path starts in that directory. */
  public static Location parse(String given, Path directory) {
    if (given.isEmpty()) {
      throw new BadRequestException("a path is empty");
    }
    if (given.startsWith("~/")) {
      throw new BadRequestException(
          "the shell did not expand the ~ in '"
              + given
              + "'; write the whole path, or $HOME in its place");
    }
    Matcher fileUri = FILE_URI.matcher(given);
    if (fileUri.matches()) {
      return local(given, fileUri.group(1), directory);
    }
    if (given.regionMatches(true, 0, "file:/", 0, 6)) {
      throw new BadRequestException(
          "'" + given + "' names a host; a local path is written file:///path");
    }
    return URI_START.matcher(given).lookingAt()
        ? new Location(given)
        : local(given, null, directory);
  }

  public boolean isLocal() {
    return !URI_START.matcher(text).lookingAt();
  }

  public boolean isS3() {
    return text.regionMatches(true, 0, "s3:/", 0, 4);
  }

  public Path localPath() {
    return Path.of(text);
  }

  /** A path as seen from the folder of this file. */
  public Location resolveSibling(String path) {
    boolean absolute =
        path.isEmpty()
            || path.startsWith("/")
            || path.startsWith("~/")
            || URI_START.matcher(path).lookingAt();
    if (absolute) {
      return parse(path);
    }
    String sibling = text.substring(0, text.lastIndexOf('/') + 1) + path;
    return new Location(isLocal() ? sibling : sibling.replaceAll("/\\./|/[^/]+/\\.\\./", "/"));
  }

  /** The location with a scheme, so that no default file system can claim it. */
  public String asUri() {
    return isLocal() ? "file:" + text.replace("%", "%25") : text;
  }

  /**
   * Whether this is that file or folder, or lies inside it. Hosts do not count, since one has many
   * names.
   */
  public boolean isWithin(Location other) throws IOException {
    return sharesRootWith(other) && Collections.indexOfSubList(realSteps(), other.realSteps()) == 0;
  }

  /** Whether one path could lead to the same place from both. A bucket has only one name. */
  public boolean sharesRootWith(Location other) {
    return isLocal() == other.isLocal()
        && !(isS3() && other.isS3() && !bucket().equals(other.bucket()));
  }

  public String bucket() {
    return text.replaceFirst("(?s)^[^:]+:(?://([^/]*))?.*", "$1");
  }

  /** A path as it stands in a URI. */
  public static String percentEncoded(String path) {
    return URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  public static List<String> steps(String path) {
    return Stream.of(path.split("/")).filter(step -> !step.isEmpty()).toList();
  }

  /** The steps of a URI's path alone, since a file system may fill in or respell the host. */
  public static List<String> stepsOf(String uri) {
    return steps(uri.replaceFirst("^[^:]+:(//[^/]*)?", ""));
  }

  /** The steps of the path, after following the links in as much of it as exists. */
  public List<String> realSteps() throws IOException {
    if (!isLocal()) {
      return steps(Path.of("/" + String.join("/", stepsOf(text))).normalize().toString());
    }
    Path existing = localPath();
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    Path rest =
        existing.getNameCount() < localPath().getNameCount()
            ? localPath().subpath(existing.getNameCount(), localPath().getNameCount())
            : Path.of("");
    // A descriptor that is a pipe leads to no path.
    Path real =
        Files.isRegularFile(existing) || Files.isDirectory(existing)
            ? existing.toRealPath()
            : existing;
    return steps(real.resolve(rest).normalize().toString());
  }

  @Override
  public String toString() {
    return text;
  }

  private static Location local(String given, @Nullable String uriPath, Path directory) {
    try {
      // Blanks are forgiven in a URI, and a plus sign is no blank there.
      String path = uriPath == null ? given : URLDecoder.decode(uriPath.replace("+", "%2B"), UTF_8);
      return new Location(directory.resolve(path).toAbsolutePath().toString());
    } catch (IllegalArgumentException e) {
      throw new BadRequestException("'" + given + "' is not a valid path: " + e.getMessage());
    }
  }
}
