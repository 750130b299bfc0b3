package dev.rowmill.internal.language;

import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.Values;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The keys of the spec language. The JSON Schema for editors is tested against these. */
public final class SpecKeys {
  public static final List<String> TOP =
      words("tables seed start as_of batch envelope format compression header $schema");
  public static final List<String> TABLE =
      words("rows columns fixed unique where partition_by order_by rate duplicates changes");
  public static final List<String> CHANGES = words("insert update delete columns");
  public static final List<String> ENVELOPES = words("debezium");
  public static final List<String> LATE = words("share max");
  public static final List<String> PER_PARENT = words("per min max distribution weights");
  public static final List<String> CASE = words("when share then else");
  public static final List<String> WALK = words("start stddev drift");
  public static final List<String> WORDS = words("min max file field");
  public static final List<String> PERSON =
      Stream.of(Values.Person.Part.values()).map(Values.Person.Part::word).toList();
  public static final List<String> BOUNDS = words("min max");
  public static final List<String> DISTRIBUTION =
      Stream.concat(
              Stream.of(words("type origin"), CalendarKeys.KEYS, QuantileKeys.KEYS)
                  .flatMap(List::stream),
              DistributionType.ALL.stream()
                  .flatMap(type -> type.parameters().stream())
                  .map(DistributionType.Parameter::key))
          .distinct()
          .toList();
  public static final List<String> CODECS =
      Stream.of(Codec.values()).map(codec -> codec.name().toLowerCase(Locale.ROOT)).toList();

  /** Each says where a column's values come from, in place of a type's range. */
  public static final List<String> SOURCES =
      words(
          "references values file faker pattern regex words person colspec expr template after position mapping lines cases clock");

  public static final List<String> COLUMN =
      Stream.of(
              words("type min max step cardinality length precision scale"),
              SOURCES,
              words(
                  "field locale unused orphans of size keys fields distribution weights shuffle unique sequence sorted clustered cover follows nulls hidden repeat"),
              words(
                  "tree roots fanout transitions walk who format zone max_length suffix empty late"),
              words("scattered numbered name separator csv header"))
          .flatMap(List::stream)
          .toList();

  public static final List<String> TYPES =
      Stream.concat(Stream.of(Kind.values()).map(Kind::word), words("array map struct").stream())
          .toList();
  public static final List<String> DISTRIBUTIONS =
      DistributionType.ALL.stream().map(DistributionType::name).toList();

  private SpecKeys() {}

  /** The value, in lower case, if it is one of the choices. */
  static String choice(SpecValue value, List<String> choices, String what) {
    if (!choices.contains(value.word())) {
      throw new BadRequestException(
          "there is no "
              + what
              + " "
              + Literals.quote(value.text())
              + Suggestions.among(value.word(), choices));
    }
    return value.word();
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
