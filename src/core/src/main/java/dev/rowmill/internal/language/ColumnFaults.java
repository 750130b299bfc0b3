package dev.rowmill.internal.language;

import dev.rowmill.internal.bind.BadColumnException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Knows the lines of a spec file's columns, and which of them have a fault already. */
final class ColumnFaults {
  /**
   * Takes the place of a column that could not be read. Making it fails at its own path, which has
   * a fault already.
   */
  static final Values UNREADABLE = new Values.Reference("", "", new Distribution.Uniform(), 0, 0);

  private final Map<String, Integer> lines = new HashMap<>();

  private final Map<String, String> originals = new HashMap<>();

  private final Set<String> unreadable = new HashSet<>();

  /** Stands in for a column about which nothing more is to be reported. */
  Column silenced(String owner, String name) {
    unreadable.add(owner + "." + name);
    return new Column(name, UNREADABLE, 0);
  }

  void note(String path, int line) {
    lines.put(path, line);
  }

  /**
   * Reports a fault that was found in making a column, unless it follows from one that is reported.
   */
  void report(BadColumnException fault, Faults faults) {
    String path = fault.path();
    while (!lines.containsKey(path) && !originals.containsKey(path) && path.contains(".")) {
      path = path.substring(0, path.lastIndexOf('.'));
    }
    String original = originals.getOrDefault(path, path);
    if (Stream.of(fault.path(), path, original).noneMatch(unreadable::contains)) {
      // A reason can start with the key that it is about.
      int line =
          lines.getOrDefault(
              original + ": " + fault.reason().split(":", 2)[0], lines.getOrDefault(original, 1));
      faults.add(line, original, fault.reason());
    }
  }

  void noteUnreadable(String path) {
    unreadable.add(path);
  }

  /** A copy's faults are reported at its original. */
  void noteCopy(String path, String original) {
    originals.put(path, original);
  }
}
