package dev.rowmill.bench;

import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/**
 * The Java port of TPC-H's generator writing all its tables, with a thread and a file for each
 * core.
 */
public final class TpchPeer {
  private static final int BUFFER_CHARS = 1 << 18;

  private TpchPeer() {}

  /** Takes the scale factor. */
  public static void main(String[] args) {
    int cores = Runtime.getRuntime().availableProcessors();
    IntStream.rangeClosed(1, cores)
        .parallel()
        .forEach(part -> write(Double.parseDouble(args[0]), part, cores));
  }

  private static void write(double scale, int part, int parts) {
    try (Writer out =
        new BufferedWriter(Files.newBufferedWriter(Path.of("part-" + part)), BUFFER_CHARS)) {
      for (TpchTable<?> table : TpchTable.getTables()) {
        for (TpchEntity row : table.createGenerator(scale, part, parts)) {
          out.write(row.toLine());
          out.write('\n');
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
