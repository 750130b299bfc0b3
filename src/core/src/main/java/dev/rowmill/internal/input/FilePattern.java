package dev.rowmill.internal.input;

import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A file, a folder or a glob, as a user names input. */
public record FilePattern(Location location) implements Serializable {
  private static final int MAX_DEPTH = 64;
  private static final Predicate<String> VISIBLE = Globs.matcher("*");

  /**
   * The files in name order. In a folder or behind a wildcard, names that start with _ or . are
   * left out.
   */
  public List<Storage.Status> match() {
    List<Storage.Status> files = new ArrayList<>();
    try {
      int fixed = fixedLength();
      boolean matched = false;
      for (List<Predicate<String>> globs : alternatives(fixed)) {
        matched |= collect(location.text().substring(0, fixed), globs, 0, files);
      }
      if (!matched) {
        throw new BadRequestException(
            "cannot read "
                + location
                + (fixed < location.text().length()
                    ? ": no file matches"
                    : ": No such file or directory"));
      }
    } catch (IOException e) {
      throw IoErrors.cannotRead(location.text(), e);
    }
    return files.stream()
        .distinct()
        .sorted(Comparator.comparing(file -> file.location().split("/"), Arrays::compare))
        .toList();
  }

  /** The one file that this must name. */
  public Storage.Status single() {
    List<Storage.Status> files = match();
    if (files.size() != 1) {
      throw new BadRequestException(location + " must be one file, but stands for " + files.size());
    }
    return files.get(0);
  }

  /** Whether a file written there would be this input or lie inside it. */
  public boolean covers(Location output) throws IOException {
    if (!output.sharesRootWith(location)) {
      return false;
    }
    int fixed = fixedLength();
    List<String> root = new Location(location.text().substring(0, fixed)).realSteps();
    List<String> target = output.realSteps();
    return alternatives(fixed).stream()
        .anyMatch(globs ->
            target.size() >= root.size() + globs.size()
                && target.subList(0, root.size()).equals(root)
                && IntStream.range(0, globs.size())
                    .allMatch(i -> globs.get(i).test(target.get(root.size() + i))));
  }

  /** How much of the path has no wildcard: all of it, if a file has this very name. */
  private int fixedLength() throws IOException {
    int wildcard = Globs.firstWildcard(location.text());
    return wildcard < 0 || (location.isLocal() && Storage.at(location).status().isPresent())
        ? location.text().length()
        : location.text().lastIndexOf('/', wildcard) + 1;
  }

  /** For each choice that the braces leave, a test for each step after the fixed part. */
  private List<List<Predicate<String>>> alternatives(int fixed) {
    return Globs.withoutBraces(location.text().substring(fixed)).stream()
        .map(glob ->
            Location.steps(glob).stream()
                .filter(step -> !step.equals("."))
                .map(Globs::matcher)
                .toList())
        .toList();
  }

  /**
   * Adds what lies at a place and matches the remaining steps, and says whether anything matched.
   */
  private static boolean collect(
      String place, List<Predicate<String>> globs, int depth, List<Storage.Status> files)
      throws IOException {
    Storage.Status found = Storage.at(place).status().orElse(null);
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
    for (Storage.Entry entry : Storage.at(place).list("")) {
      String name = entry.name();
      if ((globs.isEmpty() ? VISIBLE : globs.get(0)).test(name)) {
        String child = place + (place.endsWith("/") ? "" : "/") + name;
        matched |=
            collect(
                child, globs.subList(Math.min(1, globs.size()), globs.size()), depth + 1, files);
      }
    }
    return matched;
  }
}
