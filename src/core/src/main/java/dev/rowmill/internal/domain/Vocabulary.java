package dev.rowmill.internal.domain;

import dev.rowmill.internal.literal.Memo;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** English words, roughly from the most frequent to the rarest. */
public final class Vocabulary {
  private static final String COMMON =
      """
      the of and to a in that is was it for with as on be at by this had not are but from or have
      an they which one you were all we her she there would their will when who him been has more
      if no out so what up its about into than them can only other time new some could these two
      may first then do any like my now over such our man me even most made after also did many
      off before must well back through years much where your way down should because long each
      just those people how too little good very make world still see own men work here get both
      between life being under never day same another know year while last might great old since
      against go came right used take three place again around however home small found thought
      went say part once high general upon school every does got number course until always away
      something fact water though public less put think almost hand enough far took head yet
      system better set told nothing night end why called eyes find going look asked later point
      knew next city business give group toward young days let room order side several given
      """;

  /** Words that nobody wants in a demonstration. */
  private static final Pattern COARSE =
      Pattern.compile(
          "(shit|suck|screw|dick|kill|terror|slaught|slay|slew|stab[bs]?)(s|t?ed|t?ing|ise|er)?");

  private static final int LONGEST = 14;
  private static final Memo<String, Domain.Listed> KNOWN = new Memo<>(Vocabulary::read);

  private Vocabulary() {}

  public static Domain.Listed english() {
    return KNOWN.get("en");
  }

  /** Datafaker's words have no frequencies, and short ones tend to be the more frequent. */
  private static Domain.Listed read(String language) {
    Map<String, List<String>> words = FakerLists.read(language + "/words", "words");
    words.remove("interjection");
    Stream<String> rarer =
        Stream.of(words, FakerLists.read(language + "/verbs", "verbs"))
            .flatMap(lists -> lists.values().stream())
            .flatMap(List::stream)
            .filter(
                Pattern.compile("[a-z]{3," + LONGEST + "}")
                    .asMatchPredicate()
                    .and(COARSE.asMatchPredicate().negate()))
            .sorted(
                Comparator.comparingDouble((String word) ->
                        word.length()
                            + 12 * RandomBits.fraction(RandomBits.redraw(word.hashCode())))
                    .thenComparing(Comparator.naturalOrder()));
    return new Domain.Listed(
        ScalarType.STRING,
        Stream.concat(Pattern.compile("\\s+").splitAsStream(COMMON), rarer).distinct().toList());
  }
}
