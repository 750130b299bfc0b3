package dev.rowmill.internal.folder;

import dev.rowmill.internal.input.FilePattern;
import dev.rowmill.internal.input.Location;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.TextFile;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Keeps output away from input. */
public final class InputGuard {
  private InputGuard() {}

  /** Refuses an output file or folder that is, holds or lies inside one of these. */
  public static void check(Location output, List<FilePattern> patterns, List<TextFile> files)
      throws IOException {
    for (FilePattern pattern : patterns) {
      if (pattern.covers(output)) {
        throw overlap(output, "is, or would lie inside,", pattern.location());
      }
    }
    for (Location input :
        Stream.concat(
                patterns.stream().map(FilePattern::location),
                files.stream().map(file -> new Location(file.location())))
            .toList()) {
      if (input.isWithin(output)) {
        throw overlap(output, output.isWithin(input) ? "is" : "holds", input);
      }
    }
  }

  private static BadRequestException overlap(Location output, String how, Location input) {
    return new BadRequestException(
        "the output " + output + " " + how + " the input " + input + "; write somewhere else");
  }
}
