package dev.rowmill.internal.batch;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Alphabet;
import dev.rowmill.spec.Domain;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the texts of a vector are made of.
 *
 * @param alphabet of the texts as a whole
 * @param own the part of it that comes from no source
 * @param sources the users' own values among them, which can be searched to name one at fault
 */
public record Wording(Alphabet alphabet, Alphabet own, List<Source> sources) {
  /** A domain, and the bits that seed it. */
  public record Source(Domain domain, RandomBits bits) {}

  public static final Wording NONE = of(Alphabet.NONE);

  public static Wording of(Alphabet alphabet) {
    return new Wording(alphabet, alphabet, List.of());
  }

  public static Wording of(Alphabet alphabet, Domain domain, RandomBits bits) {
    return new Wording(alphabet, Alphabet.NONE, List.of(new Source(domain, bits)));
  }

  public Wording or(Wording other) {
    return new Wording(
        alphabet.or(other.alphabet),
        own.or(other.own),
        Stream.concat(sources.stream(), other.sources.stream()).distinct().toList());
  }

  public Wording and(String characters) {
    return or(of(Alphabet.of(characters)));
  }

  /** That of texts which are never empty, whatever their sources hold. */
  public Wording neverEmpty() {
    return new Wording(alphabet.withEmpty(false), own.withEmpty(false), sources);
  }
}
