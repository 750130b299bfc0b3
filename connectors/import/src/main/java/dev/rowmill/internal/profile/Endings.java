package dev.rowmill.internal.profile;

import dev.rowmill.spec.BadRequestException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds endings that no string in the data has. A string that the spec makes up gets one, and so
 * cannot be any of them.
 */
final class Endings {
  private static final List<String> MARKS = List.of("x", "_", "~made-up");
  private static final String DOMAIN = "@example.test";
  private static final List<String> ALL = Stream.concat(MARKS.stream(), Stream.of(DOMAIN)).toList();

  private final Set<String> taken = new HashSet<>();

  /** Each follows a comma, and tells whether any v has an ending. */
  String aggregates() {
    return ALL.stream()
        .map(ending -> ", bool_or(suffix(v, " + DuckDb.text(ending) + "))")
        .collect(Collectors.joining());
  }

  void note(List<String> results) {
    IntStream.range(0, results.size())
        .filter(i -> Boolean.parseBoolean(results.get(i)))
        .forEach(i -> taken.add(ALL.get(i)));
  }

  /** It is known once all columns are measured. */
  String mark() {
    return MARKS.stream()
        .filter(mark -> !taken.contains(mark))
        .findFirst()
        .orElseThrow(() ->
            new BadRequestException(
                "the data has strings with each of the endings "
                    + String.join(" ", MARKS)
                    + ", so none is left to mark those that are made up"));
  }

  String domain() {
    return taken.contains(DOMAIN) ? DOMAIN + mark() : DOMAIN;
  }
}
