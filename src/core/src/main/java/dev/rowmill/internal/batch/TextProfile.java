package dev.rowmill.internal.batch;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the texts of a vector are made of.
 *
 * @param alphabet of the texts as a whole
 * @param own the part of it that comes from no source
 * @param sources the users' own values among them, which can be searched to name one at fault
 */
public record TextProfile(Alphabet alphabet, Alphabet own, List<Source> sources) {
  /** Texts that a user gave or chose. */
  public interface Source {
    /** Whether they come from a faker, whose limits are far above its texts. */
    boolean isFaked();

    /** Refuses the first text for which {@code fault} gives a reason, and not null. */
    void check(Function<String, @Nullable String> fault);
  }

  public static final TextProfile NONE = of(Alphabet.NONE);

  public static TextProfile of(Alphabet alphabet) {
    return new TextProfile(alphabet, alphabet, List.of());
  }

  public static TextProfile of(Alphabet alphabet, Source source) {
    return new TextProfile(alphabet, Alphabet.NONE, List.of(source));
  }

  public boolean isFaked() {
    return sources.stream().anyMatch(Source::isFaked);
  }

  public TextProfile or(TextProfile other) {
    return new TextProfile(
        alphabet.or(other.alphabet),
        own.or(other.own),
        Stream.concat(sources.stream(), other.sources.stream()).distinct().toList());
  }

  public TextProfile and(String characters) {
    return or(of(Alphabet.of(characters)));
  }

  /** This profile for texts that are never empty, whatever their sources hold. */
  public TextProfile neverEmpty() {
    return new TextProfile(alphabet.withEmpty(false), own.withEmpty(false), sources);
  }
}
