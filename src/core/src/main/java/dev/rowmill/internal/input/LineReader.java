package dev.rowmill.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.TextVector;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Gives input lines by number, fastest in rising order. Threads that work on neighbouring rows
 * share one, so that each chunk is read, and decompressed, once. It can be used again after it is
 * closed.
 */
public final class LineReader implements Closeable {
  private record Place(FileIndex file, FileIndex.Chunk chunk) {}

  private final List<Place> places = new ArrayList<>();
  private final long[] firstRows;
  private final ChunkReader reader;
  private final RecordSyntax syntax;

  /** The chunks last read, by their number, the oldest first. */
  private final LinkedHashMap<Integer, Lines> recent = new LinkedHashMap<>();

  private int window = 1;
  private int furthest = -1;

  /** {@code copies} names, for some files, a plain copy to read in their place. */
  public LineReader(IndexedLines input, Map<String, String> copies) {
    reader = new ChunkReader(copies);
    syntax = input.syntax();
    LongStream.Builder rows = LongStream.builder();
    long before = 0;
    for (FileIndex file : input.files()) {
      List<FileIndex.Chunk> chunks = file.chunks();
      for (int i = 0; i < chunks.size(); i++) {
        // A chunk of blank lines has no row to be found by.
        if (chunks.get(i).firstLine()
            < (i + 1 < chunks.size() ? chunks.get(i + 1).firstLine() : file.lines())) {
          places.add(new Place(file, chunks.get(i)));
          rows.add(before + chunks.get(i).firstLine());
        }
      }
      before += file.lines();
    }
    firstRows = rows.add(before).build().toArray();
  }

  /** As UTF-8, in which any other byte stands for one character. */
  public static Optional<String> firstLine(IndexedLines input) {
    try (LineReader reader = new LineReader(input, Map.of())) {
      if (input.count() == 0) {
        return Optional.empty();
      }
      Lines lines = reader.lines(0);
      return Optional.of(
          new String(lines.bytes(), lines.start(0), lines.end(0) - lines.start(0), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a file's content, decompressed and at the offsets of its chunks. */
  public static void copy(FileIndex file, OutputStream out) throws IOException {
    try (ChunkReader reader = new ChunkReader(Map.of())) {
      Lines lines = new Lines();
      out.write(new byte[(int) file.chunks().get(0).offset()]);
      for (FileIndex.Chunk chunk : file.chunks()) {
        reader.read(file, chunk, lines);
        out.write(lines.bytes(), 0, chunk.length());
      }
    }
  }

  /** Keeps enough chunks for one more thread. */
  public synchronized void addUser() {
    window += 2;
  }

  public synchronized void fill(long[] rows, int count, TextVector vector) {
    for (int i = 0; i < count; ) {
      int found = Arrays.binarySearch(firstRows, rows[i]);
      int chunk = found >= 0 ? found : -found - 2;
      Lines lines = lines(chunk);
      for (; i < count && rows[i] >= firstRows[chunk] && rows[i] < firstRows[chunk + 1]; i++) {
        int line = (int) (rows[i] - firstRows[chunk]);
        vector.set(i, lines.bytes(), lines.start(line), lines.end(line) - lines.start(line));
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    reader.close();
  }

  private Lines lines(int chunk) {
    // A thread that is ahead also loads what the others are about to ask for.
    for (int between = furthest + 1;
        furthest >= 0 && chunk - furthest < window - 1 && between < chunk;
        between++) {
      load(between);
    }
    Lines lines = recent.get(chunk);
    return lines != null ? lines : load(chunk);
  }

  private Lines load(int chunk) {
    Lines lines =
        recent.size() < window
            ? new Lines(syntax)
            : requireNonNull(recent.remove(recent.keySet().iterator().next()));
    try {
      reader.read(places.get(chunk).file(), places.get(chunk).chunk(), lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    recent.put(chunk, lines);
    furthest = chunk;
    return lines;
  }
}
