package dev.rowmill.internal.input;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A file, a folder or a glob, as a user names input. */
public record FilePattern(Location location) implements Serializable {
  private static final int MAX_DEPTH = 64;
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  /**
   * The files in name order. In a folder or behind a wildcard, names that start with _ or . are
   * left out.
   */
  public List<FileStore.Status> match() {
    List<FileStore.Status> files = new ArrayList<>();
    try {
      FileStore store = FileStore.of(location.text());
      int fixed = isLiteral(store) ? location.text().length() : fixedPrefix();
      if (!collect(
          store,
          location.text().substring(0, fixed),
          steps(location.text().substring(fixed)),
          0,
          files)) {
        throw new BadRequestException(
            "cannot read "
                + location
                + (fixed < location.text().length()
                    ? ": no file matches"
                    : ": No such file or directory"));
      }
    } catch (IOException e) {
      throw Reasons.cannotRead(location.text(), e);
    }
    return files;
  }

  /** The one file that this must name. */
  FileStore.Status single() {
    List<FileStore.Status> files = match();
    if (files.size() != 1) {
      throw new BadRequestException(location + " must be one file, but stands for " + files.size());
    }
    return files.get(0);
  }

  /** Whether a file written there would be this input or lie inside it. */
  public boolean covers(Location output) throws IOException {
    if (output.isLocal() != location.isLocal()) {
      return false;
    }
    int fixed = isLiteral(FileStore.of(location.text())) ? location.text().length() : fixedPrefix();
    List<String> root = new Location(location.text().substring(0, fixed)).realSteps();
    List<String> globs = steps(location.text().substring(fixed));
    List<String> target = output.realSteps();
    return target.size() >= root.size() + globs.size()
        && target.subList(0, root.size()).equals(root)
        && IntStream.range(0, globs.size())
            .allMatch(i -> matches(globs.get(i), target.get(root.size() + i)));
  }

  private boolean isLiteral(FileStore store) throws IOException {
    return !WILDCARD.matcher(location.text()).find()
        || (location.isLocal() && store.status(location.text()).isPresent());
  }

  private int fixedPrefix() {
    Matcher wildcard = WILDCARD.matcher(location.text());
    return wildcard.find()
        ? location.text().lastIndexOf('/', wildcard.start()) + 1
        : location.text().length();
  }

  /**
   * Adds what lies at a place and matches the remaining steps, and says whether anything matched.
   */
  private static boolean collect(
      FileStore store, String place, List<String> globs, int depth, List<FileStore.Status> files)
      throws IOException {
    FileStore.Status found = store.status(place).orElse(null);
    if (found == null || (!found.isFolder() && !globs.isEmpty())) {
      return false;
    }
    if (!found.isFolder()) {
      return files.add(found);
    }
    if (depth == MAX_DEPTH) {
      throw new BadRequestException(place + " lies more than " + MAX_DEPTH + " folders deep");
    }
    boolean matched = globs.isEmpty();
    for (String name : store.names(place).stream().sorted().toList()) {
      if (matches(globs.isEmpty() ? "*" : globs.get(0), name)) {
        String child = place + (place.endsWith("/") ? "" : "/") + name;
        matched |=
            collect(
                store,
                child,
                globs.subList(Math.min(1, globs.size()), globs.size()),
                depth + 1,
                files);
      }
    }
    return matched;
  }

  private static boolean matches(String glob, String name) {
    if (!WILDCARD.matcher(glob).find()) {
      return glob.equals(name);
    }
    try {
      return !name.startsWith("_")
          && !name.startsWith(".")
          && Path.of("").getFileSystem().getPathMatcher("glob:" + glob).matches(Path.of(name));
    } catch (PatternSyntaxException e) {
      throw new BadRequestException("'" + glob + "' is not a valid glob: " + e.getDescription());
    }
  }

  static List<String> steps(String path) {
    return Stream.of(path.split("/")).filter(step -> !step.isEmpty()).toList();
  }
}
