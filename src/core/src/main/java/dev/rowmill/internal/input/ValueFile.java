package dev.rowmill.internal.input;

import dev.rowmill.internal.entry.EntrySink;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.ScalarType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of an indexed file as entries. A run of chunks, of about 16 MB, is what one
 * thread or task reads. A refusal, the sink's too, gets the file and line in front.
 */
public record ValueFile(ScalarType type, FileIndex file, FileLayout layout) {
  private static final long RUN_BYTES = 16 << 20;

  public static ValueFile of(IndexedValues domain) {
    return new ValueFile(domain.type(), domain.file(), domain.layout());
  }

  public int runs() {
    return (file.chunks().size() + chunksPerRun() - 1) / chunksPerRun();
  }

  /** Where a line has no key of its own, keys count up from {@code firstKey}. */
  public void read(int run, long firstKey, EntrySink sink) throws IOException {
    read(run, firstKey, null, sink);
  }

  /** Reads a run of text that was not checked before, and tells whether a field of it is empty. */
  boolean check(int run, DecimalPoints points, EntrySink sink) throws IOException {
    return read(run, 0, points, sink);
  }

  /** Reads the start of the file, up to that many chunks. */
  public void readHead(int chunks, EntrySink sink) throws IOException {
    read(file.chunks().subList(0, Math.min(chunks, file.chunks().size())), 0, null, sink);
  }

  private boolean read(int run, long firstKey, @Nullable DecimalPoints points, EntrySink sink)
      throws IOException {
    int first = run * chunksPerRun();
    return read(
        file.chunks().subList(first, Math.min(file.chunks().size(), first + chunksPerRun())),
        firstKey,
        points,
        sink);
  }

  private boolean read(
      List<FileIndex.Chunk> chunks, long firstKey, @Nullable DecimalPoints points, EntrySink sink)
      throws IOException {
    ValueParser parser = new ValueParser(type, layout, firstKey, points, sink);
    try (ChunkReader reader = new ChunkReader(Map.of())) {
      Lines lines = new Lines();
      for (FileIndex.Chunk chunk : chunks) {
        reader.read(file, chunk, lines);
        if (points != null) {
          parser.checkText(lines, chunk);
        }
        parser.parse(lines, chunk);
      }
    } catch (BadRequestException e) {
      throw Checks.in(e, file.location() + ", line " + (parser.line() + 1));
    }
    return parser.hasSeenEmpty();
  }

  private int chunksPerRun() {
    return (int) Math.max(1, RUN_BYTES * file.chunks().size() / Math.max(1, file.bytes()));
  }
}
