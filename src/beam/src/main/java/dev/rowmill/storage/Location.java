package dev.rowmill.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.spec.BadRequestException;
import java.io.Serializable;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where output goes: a local path, or a URI of another file system. */
public record Location(String text) implements Serializable {
  private static final Pattern URI_START = Pattern.compile("[a-zA-Z][-+.a-zA-Z0-9]+:/");
  private static final Pattern FILE_URI =
      Pattern.compile("file:(?://(?:localhost)?)?(/(?!/).*)", Pattern.CASE_INSENSITIVE);

  /** Reads what a user wrote. A local path is made absolute, since workers start elsewhere. */
  public static Location parse(String given) {
    if (given.isEmpty()) {
      throw new BadRequestException("the output path is empty");
    }
    Matcher fileUri = FILE_URI.matcher(given);
    if (fileUri.matches()) {
      return local(given, fileUri.group(1));
    }
    if (given.regionMatches(true, 0, "file:/", 0, 6)) {
      throw new BadRequestException(
          "'" + given + "' names a host; a local path is written file:///path");
    }
    return URI_START.matcher(given).lookingAt() ? new Location(given) : local(given, null);
  }

  public boolean isLocal() {
    return !URI_START.matcher(text).lookingAt();
  }

  public Path localPath() {
    return Path.of(text);
  }

  @Override
  public String toString() {
    return text;
  }

  private static Location local(String given, @Nullable String uriPath) {
    try {
      // Blanks are forgiven in a URI, and a plus sign is no blank there.
      String path = uriPath == null ? given : URLDecoder.decode(uriPath.replace("+", "%2B"), UTF_8);
      return new Location(Path.of(path).toAbsolutePath().toString());
    } catch (IllegalArgumentException e) {
      throw new BadRequestException("'" + given + "' is not a valid path: " + e.getMessage());
    }
  }
}
