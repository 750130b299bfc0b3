package dev.rowmill.internal.domain;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.datafaker.Faker;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** The lists of texts that come with Datafaker. */
final class FakerLists {
  private static final Pattern LOCALE = Pattern.compile("[a-zA-Z]{2,3}(?:[-_][a-zA-Z]{2})?");

  private FakerLists() {}

  /** A locale that Datafaker has, or whose language it has. */
  static Locale locale(String name) {
    Locale locale =
        LOCALE.matcher(name).matches()
            ? Locale.forLanguageTag(name.replace('_', '-'))
            : Locale.ROOT;
    if (Stream.of(locale.getLanguage(), locale.toLanguageTag())
        .allMatch(tag -> Faker.class.getResource("/" + tag + ".yml") == null)) {
      throw new BadRequestException(
          "Datafaker has no locale "
              + Literals.quote(name)
              + "; some that it has are en, en-GB, de, fr, ja and pt-BR");
    }
    return locale;
  }

  /** The lists of a provider in a file, by their names; none if either is missing. */
  static Map<String, List<String>> read(String file, String provider) {
    Map<String, List<String>> lists = new HashMap<>();
    try (InputStream in = Faker.class.getResourceAsStream("/" + file + ".yml")) {
      Stream<Node> root =
          in == null
              ? Stream.empty()
              : new Compose(LoadSettings.builder().build()).composeInputStream(in).stream();
      // The levels are the locale, "faker", the provider and the list.
      root.flatMap(FakerLists::entries)
          .map(NodeTuple::getValueNode)
          .flatMap(FakerLists::entries)
          .map(NodeTuple::getValueNode)
          .flatMap(FakerLists::entries)
          .filter(entry -> nameOf(entry).equals(provider))
          .flatMap(entry -> entries(entry.getValueNode()))
          .forEach(entry -> lists.put(nameOf(entry), texts(entry.getValueNode())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lists;
  }

  private static Stream<NodeTuple> entries(Node node) {
    return node instanceof MappingNode map ? map.getValue().stream() : Stream.empty();
  }

  private static String nameOf(NodeTuple entry) {
    return ((ScalarNode) entry.getKeyNode()).getValue();
  }

  private static List<String> texts(Node node) {
    return node instanceof SequenceNode list
        ? list.getValue().stream()
            .flatMap(item ->
                item instanceof ScalarNode text
                    ? Stream.of(text.getValue().strip())
                    : Stream.empty())
            .toList()
        : List.of();
  }
}
