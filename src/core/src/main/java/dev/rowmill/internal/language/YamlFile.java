package dev.rowmill.internal.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.internal.storage.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.representer.StandardRepresenter;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads YAML or JSON into nodes, and never into objects of any class that the file might name. */
public final class YamlFile {
  static final int MAX_BYTES = 16_000_000;
  static final int MAX_DEPTH = 64;
  static final int MAX_ALIASES = 100_000;

  /** The scanner copies its window on each refill, which would be quadratic in a long value. */
  private static final int WINDOW = 1 << 18;

  private YamlFile() {}

  static Node read(InputStream in, Location location, Faults faults) {
    return parse(text(in, location, faults), faults);
  }

  static Node parse(String text, Faults faults) {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(MAX_BYTES)
            .setBufferSize(WINDOW)
            .setMaxAliasesForCollections(MAX_ALIASES)
            .build();
    try {
      checkLimits(new Parse(settings).parseString(text), faults);
      return new Compose(settings)
          .composeString(text)
          .orElseThrow(() -> faults.fatal(1, "", "the file is empty; a spec starts with tables:"));
    } catch (MarkedYamlEngineException e) {
      String context =
          e.getContextMark().isPresent() && e.getContext() != null
              ? " (" + e.getContext() + " from line " + line(e.getContextMark()) + ")"
              : "";
      throw faults.fatal(
          line(e.getProblemMark()), "", "not valid YAML: " + e.getProblem() + context);
    } catch (ReaderException e) {
      int line = 1 + (int) text.codePoints().limit(e.getPosition()).filter(c -> c == '\n').count();
      throw faults.fatal(
          line,
          "",
          "YAML cannot hold the character U+%04X; write it as an escape in double quotes"
              .formatted(e.getCodePoint()));
    } catch (YamlEngineException e) {
      throw faults.fatal(1, "", "not valid YAML: " + e.getMessage());
    }
  }

  /** A tree of maps, lists, texts, numbers and booleans as YAML. */
  public static String write(Object tree) {
    DumpSettings settings =
        DumpSettings.builder()
            .setSchema(new CoreSchema())
            .setSplitLines(false)
            .setDereferenceAliases(true)
            .build();
    return new Dump(settings).dumpToString(tree);
  }

  /** Such a tree as if it were read from a file that has every text in quotes. */
  static Node nodeOf(Object tree) {
    return new StandardRepresenter(
            DumpSettings.builder().setDefaultScalarStyle(ScalarStyle.DOUBLE_QUOTED).build())
        .represent(tree);
  }

  static int line(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }

  private static String text(InputStream in, Location location, Faults faults) {
    try {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw faults.fatal(
            1,
            "",
            "a spec can have "
                + Quantities.formatBytes(MAX_BYTES)
                + " at most; long lists of values belong in a file");
      }
      StringWriter text = new StringWriter();
      try {
        new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
      } catch (CharacterCodingException e) {
        String lenient = new String(bytes, UTF_8);
        throw faults.fatal(
            (int) lenient.substring(0, lenient.indexOf('\uFFFD') + 1).lines().count(),
            "",
            "this is not UTF-8; save the file as UTF-8");
      }
      // A tab cannot indent YAML, but in JSON it is a blank like any other and stands in no string.
      return text.toString().stripLeading().startsWith("{")
          ? text.toString().replace('\t', ' ')
          : text.toString();
    } catch (IOException e) {
      throw IoErrors.cannotRead(location.text(), e);
    }
  }

  /** Checks the limits before the nodes are built, which takes a call for each level. */
  private static void checkLimits(Iterable<Event> events, Faults faults) {
    int depth = 0;
    int aliases = 0;
    for (Event event : events) {
      int line = line(event.getStartMark());
      depth +=
          event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
      aliases += event instanceof AliasEvent ? 1 : 0;
      if (depth > MAX_DEPTH || aliases > MAX_ALIASES) {
        throw faults.fatal(
            line,
            "",
            String.format(
                Locale.ROOT,
                "a spec can nest %d levels deep, and use %,d aliases, at most",
                MAX_DEPTH,
                MAX_ALIASES));
      }
      Optional<String> tag =
          event instanceof ScalarEvent scalar
              ? scalar.getTag()
              : event instanceof CollectionStartEvent start ? start.getTag() : Optional.empty();
      if (tag.isPresent()) {
        throw faults.fatal(
            line,
            "",
            "a spec has no tags, but here is "
                + Literals.quote(tag.get())
                + "; put text that starts with ! in quotes");
      }
    }
  }
}
