package dev.rowmill.internal.language;

import dev.rowmill.parse.BadSpecException;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Collects what is wrong with a spec file. */
final class Faults {
  private static final int MOST_SHOWN = 100;

  /** An alias is read anew wherever it is used, so a short file can stand for a huge one. */
  private static final int MAX_VALUES_READ = 2_000_000;

  private record Fault(int line, String text) {}

  private final String file;
  private final Set<Fault> faults = new LinkedHashSet<>();
  private int valuesRead;

  private final boolean isStored;

  Faults(String file, boolean isStored) {
    this.file = file;
    this.isStored = isStored;
  }

  /**
   * Whether Rowmill wrote the spec. The limits of a file, and the checks for what people get wrong,
   * are not for such a one.
   */
  boolean isStored() {
    return isStored;
  }

  void add(int line, String path, String message) {
    faults.add(
        new Fault(line, file + ":" + line + ": " + (path.isEmpty() ? "" : path + ": ") + message));
  }

  /** All faults so far, with one after which nothing more can be read. */
  BadSpecException fatal(int line, String path, String message) {
    add(line, path, message);
    return all();
  }

  void countValues(int line, long count) {
    if (!isStored && valuesRead + count > MAX_VALUES_READ) {
      throw fatal(
          line,
          "",
          String.format(
              Locale.ROOT,
              "with its aliases and repeats written out, the spec passes the limit of %,d values",
              MAX_VALUES_READ));
    }
    valuesRead += (int) count;
  }

  boolean isEmpty() {
    return faults.isEmpty();
  }

  void throwAny() {
    if (!faults.isEmpty()) {
      throw all();
    }
  }

  private BadSpecException all() {
    Stream<String> shown =
        faults.stream()
            .sorted(Comparator.comparingInt(Fault::line))
            .limit(MOST_SHOWN)
            .map(Fault::text);
    return new BadSpecException(
        Stream.concat(
                shown,
                faults.size() > MOST_SHOWN
                    ? Stream.of("and " + (faults.size() - MOST_SHOWN) + " more")
                    : Stream.empty())
            .toList());
  }
}
