package dev.rowmill.internal.literal;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** What a user may have meant by a word that is not known. */
public final class Suggestions {
  private static final int MOST_LISTED = 300;
  private static final int MOST_EDITS = 3;

  private Suggestions() {}

  public static BadRequestException noColumn(String name, String owner, List<Column> columns) {
    return new BadRequestException(
        "there is no column "
            + Literals.quote(name)
            + " in "
            + owner
            + among(name, columns.stream().map(Column::name).toList()));
  }

  public static BadRequestException noTable(String name, Collection<String> tables) {
    return new BadRequestException(
        "there is no table " + Literals.quote(name) + among(name, tables));
  }

  /** The end of a message: the nearest choice if one is near, and else all, up to a few hundred. */
  public static String among(String word, Collection<String> choices) {
    return nearest(word, choices)
        .map(choice -> "; did you mean '" + choice + "'?")
        .orElseGet(() ->
            choices.isEmpty()
                ? ""
                : choices.stream()
                    .limit(MOST_LISTED)
                    .collect(
                        Collectors.joining(
                            ", ",
                            "; the choices are ",
                            choices.size() > MOST_LISTED
                                ? " and " + (choices.size() - MOST_LISTED) + " more"
                                : "")));
  }

  public static Optional<String> nearest(String word, Collection<String> choices) {
    DamerauLevenshteinDistance distance =
        new DamerauLevenshteinDistance(Math.min(MOST_EDITS, Math.max(1, word.length() / 3)));
    Function<String, Integer> edits =
        choice -> distance.apply(word.toLowerCase(Locale.ROOT), choice.toLowerCase(Locale.ROOT));
    return choices.stream()
        .filter(choice -> edits.apply(choice) >= 0)
        .min(Comparator.comparing(edits));
  }
}
