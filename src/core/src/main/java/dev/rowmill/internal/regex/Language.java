package dev.rowmill.internal.regex;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.literal.Memo;
import dev.rowmill.internal.random.Divisor;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.regex.Places.Place;
import dev.rowmill.internal.regex.Places.Way;
import dev.rowmill.internal.text.Snippets;
import dev.rowmill.spec.BadRequestException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The strings that a regular expression matches, each with a rank. Where they are more than a long
 * can count, a string starts at random, until few enough endings are left to rank. Immutable.
 */
public final class Language {
  private static final Memo<String, Language> KNOWN = new Memo<>(Language::new);
  private static final BigDecimal COUNTABLE = BigDecimal.valueOf(Long.MAX_VALUE);

  /** A hop spells several characters, as long as its table and its siblings stay few. */
  private static final int MOST_TEXTS = 4096;

  private static final int MOST_SIBLINGS = 4;

  /** The random bits that choose among hops. */
  private static final int CHANCE_BITS = 31;

  /**
   * A table of texts, all of which lead to the same place. The first hop of a place stands for it.
   */
  private static final class Hop {
    long[] texts = {};

    /** The strings that start with one of the texts; or their chance, where they are too many. */
    long weight;

    /** The strings that follow each text. */
    long each;

    Divisor byEach = new Divisor(1);

    /** All the strings from this place, or 0 if they are too many. */
    long strings;

    @Nullable Hop sibling;
    @Nullable Hop next;
  }

  private final Hop start = new Hop();
  private final long room;
  private final int maxBytes;
  private final Alphabet alphabet;

  public static Language of(String regex) {
    return KNOWN.get(regex);
  }

  private Language(String regex) {
    Places places = new Places(RegexParser.parse(regex));
    if (places.start.equals(places.end)) {
      throw new BadRequestException("this matches only the empty text");
    }
    // From a place with too many strings, some way then leads to at least this many.
    room =
        isCountable(places.start)
            ? places.start.count.longValue()
            : Long.MAX_VALUE / places.branching;
    maxBytes = places.start.maxBytes;
    alphabet = Alphabet.ofBytes(places.seen, places.start.ways.get(0).maxBytes() == 0);
    Map<Place, Hop> hops = new HashMap<>(Map.of(places.start, start));
    Deque<Place> open = new ArrayDeque<>(List.of(places.start));
    while (!open.isEmpty()) {
      Place place = open.pop();
      link(
          requireNonNull(hops.get(place)),
          place,
          longWays(places, place),
          target ->
              target.equals(places.end)
                  ? null
                  : hops.computeIfAbsent(
                      target,
                      unused -> {
                        open.push(target);
                        return new Hop();
                      }));
    }
  }

  /** Whether {@link #room} is the count of all strings. */
  public boolean isCounted() {
    return start.strings > 0;
  }

  /** How many different strings keys can name. */
  public long room() {
    return room;
  }

  public int maxBytes() {
    return maxBytes;
  }

  public Alphabet alphabet() {
    return alphabet;
  }

  /** Gives the ranks of keys among so many strings, which are at least {@link #room}. */
  public interface Ranks {
    long of(long key, long strings);

    void fill(long[] keys, long strings, long[] ranks, int count);
  }

  /**
   * Writes the string of each key at an end of its own, and moves that end. Different ranks give
   * different strings. Hops that all strings take are made for the whole batch at a time.
   *
   * @param spare has room for a number for each key
   */
  public void append(
      long[] keys, RandomBits bits, Ranks ranks, long[] spare, int count, byte[] out, int[] ends) {
    Hop hop = start;
    int hops = 0;
    if (hop.strings == 0) {
      bits.fill(keys, spare, count);
    }
    for (; hop.strings == 0 && hop.sibling == null; hop = requireNonNull(hop.next)) {
      appendRandom(hop.texts, bits, spare, hops++, count, out, ends);
    }
    if (hop.strings == 0) {
      for (int i = 0; i < count; i++) {
        ends[i] = spellFromRandom(hop, bits, spare[i] + hops, keys[i], ranks, out, ends[i]);
      }
      return;
    }
    ranks.fill(keys, hop.strings, spare, count);
    for (; hop != null && hop.sibling == null; hop = hop.next) {
      appendRanked(hop, spare, count, out, ends);
    }
    for (int i = 0; hop != null && i < count; i++) {
      ends[i] = spell(hop, spare[i], out, ends[i]);
    }
  }

  private static void appendRandom(
      long[] texts, RandomBits bits, long[] seeds, int hops, int count, byte[] out, int[] ends) {
    for (int i = 0; i < count; i++) {
      ends[i] = Snippets.write(anyOf(texts, bits.at(seeds[i] + hops)), out, ends[i]);
    }
  }

  private static void appendRanked(Hop hop, long[] ranks, int count, byte[] out, int[] ends) {
    long[] texts = hop.texts;
    long each = hop.each;
    Divisor byEach = hop.byEach;
    for (int i = 0; i < count; i++) {
      long index = byEach.divide(ranks[i]);
      ranks[i] -= index * each;
      ends[i] = Snippets.write(texts[(int) index], out, ends[i]);
    }
  }

  private static int spellFromRandom(
      Hop first, RandomBits bits, long position, long key, Ranks ranks, byte[] out, int at) {
    Hop hop = first;
    for (; hop.strings == 0; hop = requireNonNull(hop.next)) {
      long draw = bits.at(position++);
      for (long chance = draw >>> -CHANCE_BITS;
          hop.sibling != null && chance >= hop.weight;
          hop = hop.sibling) {
        chance -= hop.weight;
      }
      at = Snippets.write(anyOf(hop.texts, draw), out, at);
    }
    return spell(hop, ranks.of(key, hop.strings), out, at);
  }

  private static long anyOf(long[] texts, long draw) {
    return texts[(int) (((draw & 0xFFFFFFFFL) * texts.length) >>> Integer.SIZE)];
  }

  private static int spell(Hop first, long rank, byte[] out, int at) {
    for (Hop hop = first; hop != null; hop = hop.next) {
      for (; rank >= hop.weight; hop = requireNonNull(hop.sibling)) {
        rank -= hop.weight;
      }
      long index = hop.byEach.divide(rank);
      rank -= index * hop.each;
      at = Snippets.write(hop.texts[(int) index], out, at);
    }
    return at;
  }

  /** Makes a hop of each way, the likeliest first. */
  private static void link(
      Hop first, Place place, List<Way> ways, Function<Place, @Nullable Hop> hopOf) {
    BigDecimal total =
        ways.stream().map(Way::count).reduce(BigDecimal.ZERO, (a, b) -> a.add(b, Places.COUNTS));
    Hop last = null;
    for (Way way : ways.stream().sorted(Comparator.comparing(Way::count).reversed()).toList()) {
      Hop hop = last == null ? first : new Hop();
      if (last != null) {
        last.sibling = hop;
      }
      hop.texts = way.texts();
      hop.next = hopOf.apply(way.target());
      if (isCountable(place)) {
        hop.strings = total.longValue();
        hop.weight = way.count().longValue();
        hop.each = way.target().count.longValue();
        hop.byEach = new Divisor(hop.each);
      } else {
        hop.weight =
            (long)
                Math.scalb(
                    way.count().divide(total, MathContext.DECIMAL64).doubleValue(), CHANCE_BITS);
      }
      last = hop;
    }
  }

  /** The ways from a place, each led on through the next places for as long as that saves work. */
  private List<Way> longWays(Places places, Place place) {
    List<Way> ways = usable(place);
    for (boolean grew = true; grew; ) {
      grew = false;
      Map<Place, long[]> longer = new LinkedHashMap<>();
      for (Way way : ways) {
        List<Way> further = usable(way.target());
        boolean goesOn =
            !further.isEmpty()
                && isCountable(way.target()) == isCountable(place)
                && (further.size() == 1 || longer.size() + further.size() <= MOST_SIBLINGS)
                && further.stream()
                    .allMatch(next ->
                        (long) way.texts().length * next.texts().length <= MOST_TEXTS
                            && way.maxBytes() + next.maxBytes() <= Snippets.MAX_BYTES);
        grew |= goesOn;
        for (Way next :
            goesOn ? further.stream().map(step -> joined(way, step)).toList() : List.of(way)) {
          longer.merge(
              next.target(),
              next.texts(),
              (a, b) -> LongStream.concat(LongStream.of(a), LongStream.of(b)).toArray());
        }
      }
      ways = longer.entrySet().stream().map(way -> new Way(way.getValue(), way.getKey())).toList();
    }
    return ways.stream().map(way -> new Way(places.shared(way.texts()), way.target())).toList();
  }

  /** A random start must leave room for every key. */
  private List<Way> usable(Place place) {
    return isCountable(place)
        ? place.ways
        : place.ways.stream()
            .filter(way -> way.target().count.compareTo(BigDecimal.valueOf(room)) >= 0)
            .toList();
  }

  private static Way joined(Way first, Way second) {
    long[] texts = new long[first.texts().length * second.texts().length];
    Arrays.setAll(
        texts,
        i ->
            Snippets.join(
                first.texts()[i / second.texts().length],
                second.texts()[i % second.texts().length]));
    return new Way(texts, second.target());
  }

  private static boolean isCountable(Place place) {
    return place.count.compareTo(COUNTABLE) <= 0;
  }
}
