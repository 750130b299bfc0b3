package dev.rowmill.internal.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.text.Snippets;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.Transition;

/**
 * The minimal automaton of a finite language, with the count of the strings from each place. That
 * automaton is unique, so no value depends on how the library built its own.
 */
final class Places {
  /** Counts are exact far beyond a long, and then approximate. */
  static final MathContext COUNTS = MathContext.DECIMAL128;

  private static final int MAX_CHARACTERS = 2_000_000;

  /** Texts that all lead to one place, as {@link Snippets}. */
  @SuppressWarnings("ArrayRecordComponent") // Equal arrays are made one.
  record Way(long[] texts, Place target) {
    BigDecimal count() {
      return target.count.multiply(BigDecimal.valueOf(texts.length), COUNTS);
    }

    int maxBytes() {
      return Arrays.stream(texts).mapToInt(Snippets::length).max().orElseThrow();
    }
  }

  /** A state. Where a string can stop, the empty text leads to the end. */
  static final class Place {
    final List<Way> ways;
    final BigDecimal count;
    final int maxBytes;

    Place(List<Way> ways) {
      this.ways = ways;
      count =
          ways.stream().map(Way::count).reduce((a, b) -> a.add(b, COUNTS)).orElse(BigDecimal.ONE);
      maxBytes =
          ways.stream().mapToInt(way -> way.maxBytes() + way.target().maxBytes).max().orElse(0);
    }
  }

  final Place end = new Place(List.of());
  final Place start;

  /** The bytes that occur. */
  final boolean[] seen = new boolean[256];

  /** The most texts that lead on from one place. */
  int branching = 1;

  private final Map<LongBuffer, long[]> tables = new HashMap<>();
  private final Map<List<Integer>, long[]> characters = new HashMap<>();
  private long tabulated;

  Places(Automaton automaton) {
    Map<List<Way>, Place> known = new HashMap<>();
    Place[] places = new Place[automaton.getNumStates()];
    int[] order = Operations.topoSortStates(automaton);
    for (int i = order.length - 1; i >= 0; i--) {
      List<Way> ways = waysFrom(automaton, order[i], places);
      places[order[i]] = ways.isEmpty() ? end : known.computeIfAbsent(ways, Place::new);
      branching = Math.max(branching, ways.stream().mapToInt(way -> way.texts().length).sum());
    }
    start = places[0];
  }

  /** The one array of these texts. */
  long[] shared(long[] texts) {
    return tables.computeIfAbsent(
        LongBuffer.wrap(texts),
        unused -> {
          tabulated += texts.length;
          if (tabulated > MAX_CHARACTERS) {
            throw RegexParser.tooLarge();
          }
          return texts;
        });
  }

  private List<Way> waysFrom(Automaton automaton, int state, Place[] places) {
    Map<Place, List<Integer>> ranges = new LinkedHashMap<>();
    Transition next = new Transition();
    // Transitions come in the order of their characters.
    for (int left = automaton.initTransition(state, next); left > 0; left--) {
      automaton.getNextTransition(next);
      Collections.addAll(
          ranges.computeIfAbsent(places[next.dest], unused -> new ArrayList<>()),
          next.min,
          next.max);
    }
    List<Way> ways = new ArrayList<>();
    if (automaton.isAccept(state) && !ranges.isEmpty()) {
      ways.add(new Way(shared(new long[1]), end));
    }
    ranges.forEach((target, ends) ->
        ways.add(new Way(characters.computeIfAbsent(ends, this::textsOf), target)));
    return ways;
  }

  private long[] textsOf(List<Integer> ends) {
    return shared(
        IntStream.range(0, ends.size() / 2)
            .flatMap(range -> IntStream.rangeClosed(ends.get(2 * range), ends.get(2 * range + 1)))
            .mapToLong(point -> {
              byte[] bytes = Character.toString(point).getBytes(UTF_8);
              for (byte next : bytes) {
                seen[next & 0xFF] = true;
              }
              return Snippets.of(bytes, 0);
            })
            .toArray());
  }
}
