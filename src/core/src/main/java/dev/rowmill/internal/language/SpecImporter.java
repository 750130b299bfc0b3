package dev.rowmill.internal.language;

import dev.rowmill.internal.storage.Connectors;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes a spec from a schema or from data. It is a service of an optional module. */
public interface SpecImporter {
  Path STANDARD_INPUT = Path.of("/dev/stdin");

  /**
   * Returns the spec as YAML.
   *
   * @param rows counts by table; that under the empty name is for all others
   * @param problems is told of each thing that the spec does not honour
   */
  String draft(List<Path> sources, Map<String, Long> rows, Consumer<String> problems)
      throws IOException;

  static SpecImporter load() {
    return Connectors.find(SpecImporter.class, "connectors/import", any -> true)
        .orElseThrow(() ->
            new BadRequestException(
                "import needs bin/rowmill, or rowmill-import on the class path"));
  }
}
