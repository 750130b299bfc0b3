package dev.rowmill.internal.importer;

import dev.rowmill.internal.ddl.SchemaDraft;
import dev.rowmill.internal.draft.DraftSpec;
import dev.rowmill.internal.input.Decompression;
import dev.rowmill.internal.language.SpecImporter;
import dev.rowmill.internal.profile.DataDraft;
import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Sends files of SQL to the reader of schemas, and all others to the profiler. */
public final class Importer implements SpecImporter {
  @Override
  public String draft(List<Path> sources, Map<String, Long> rows, Consumer<String> problems)
      throws IOException {
    for (Path source : sources) {
      if (!Files.exists(source)) {
        throw IoErrors.cannotRead(source.toString(), new NoSuchFileException(source.toString()));
      }
    }
    DraftSpec.prepare();
    long schemas = sources.stream().filter(Importer::isSchema).count();
    if (schemas > 0 && schemas < sources.size()) {
      throw new BadRequestException("give files of SQL or files of data, but not both");
    }
    if (schemas == 0 && Importer.class.getResource("/org/duckdb/DuckDBDriver.class") == null) {
      throw new BadRequestException(
          "importing data needs DuckDB, which this archive lacks; use the full one, rowmill-VERSION-full.tar");
    }
    return (schemas > 0 ? SchemaDraft.of(sources, rows) : DataDraft.of(sources, rows))
        .text(problems);
  }

  /** A pipe, such as /dev/stdin, can only be a dump, since data is read more than once. */
  private static boolean isSchema(Path source) {
    return !Files.isDirectory(source)
        && (!Files.isRegularFile(source)
            || source.equals(STANDARD_INPUT)
            || Set.of("sql", "ddl", "hql", "psql", "pgsql", "dump")
                .contains(Decompression.innerExtension(source.toString())));
  }
}
