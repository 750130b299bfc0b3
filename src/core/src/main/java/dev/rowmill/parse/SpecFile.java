package dev.rowmill.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.language.SpecReader;
import dev.rowmill.internal.language.SpecWriter;
import dev.rowmill.internal.language.YamlFile;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.spec.Spec;
import java.io.ByteArrayInputStream;
import java.util.List;

/**
 * A spec in YAML or JSON. Its faults are thrown together, as a {@link BadSpecException}, when the
 * spec is asked for, since some depend on the row counts. That also reads the files of values that
 * it names.
 */
public final class SpecFile {
  private final SpecReader reader;

  private SpecFile(SpecReader reader) {
    this.reader = reader;
  }

  /** Reads a local path, or a URI of a Beam file system that is registered. */
  public static SpecFile read(String path) {
    return new SpecFile(SpecReader.ofFile(path, Location.parse(path), Location::parse, List.of()));
  }

  /** Reads the text of a spec. The files that it names start from the working directory. */
  public static SpecFile parse(String text) {
    return new SpecFile(
        SpecReader.ofStream(
            "spec",
            new ByteArrayInputStream(text.getBytes(UTF_8)),
            Location.parse("spec"),
            Location::parse,
            List.of()));
  }

  /** The text of a spec file that gives the same values. It leaves out what is a default. */
  public static String toYaml(Spec spec) {
    return YamlFile.write(SpecWriter.tree(spec));
  }

  /** As the file has it. */
  public Spec spec() {
    return spec(seed(), Scaling.NONE);
  }

  public Spec spec(long otherSeed, Scaling scaling) {
    return reader.bind(otherSeed, scaling).spec();
  }

  public long seed() {
    return reader.seed();
  }

  public List<String> tableNames() {
    return reader.tableNames();
  }
}
