package dev.rowmill.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.TextFile;
import dev.rowmill.spec.Values;
import java.io.IOException;
import java.util.Map;

/** Finds CSV records of several lines, into whose values appended columns would be written. */
public final class QuotedBreaks {
  private QuotedBreaks() {}

  public static void refuse(Values.InputLines input, String separator) {
    int cores = Runtime.getRuntime().availableProcessors();
    for (TextFile file : input.files()) {
      // A compressed file can only be read from its start.
      int pieces =
          Decompression.isCompressed(file.location()) ? 1 : Math.min(cores, file.chunks().size());
      RowRange chunks = new RowRange(0, file.chunks().size());
      Parallel.map(pieces, piece -> refuse(file, chunks.piece(piece, pieces), separator));
    }
  }

  private static RowRange refuse(TextFile file, RowRange chunks, String separator) {
    Lines lines = new Lines();
    try (ChunkReader reader = new ChunkReader(Map.of())) {
      for (TextFile.Chunk chunk : file.chunks().subList((int) chunks.from(), (int) chunks.to())) {
        reader.read(file, chunk, lines);
        for (int line = 0; line < lines.count(); line++) {
          if (endsInQuotes(lines.bytes(), lines.start(line), lines.end(line), separator)) {
            throw new BadRequestException(
                    "a quoted field goes on in the next line, but columns are appended to each line")
                .in(file.location() + ", line " + (chunk.firstLine() + line + 1));
          }
        }
      }
      return chunks;
    } catch (IOException e) {
      throw Reasons.cannotRead(file.location(), e);
    }
  }

  private static boolean endsInQuotes(byte[] bytes, int from, int to, String separator) {
    boolean isOdd = false;
    for (int at = from; (at = Lines.find((byte) '"', bytes, at, to)) < to; at++) {
      isOdd = !isOdd;
    }
    return isOdd
        && (separator + new String(bytes, from, to - from, UTF_8)).contains(separator + '"');
  }
}
